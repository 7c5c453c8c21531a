import { Command } from 'commander';
import { type Schemas, unwrap } from '../../client/client.ts';
import {
  collectPages,
  type LimitOption,
  limitOption,
  listFormatter,
  type NoteOption,
  noteOption,
} from './options.ts';
import { remoteAction, remoteCommand } from './session.ts';

type Delivery = Schemas['WebhookDelivery'];

const receiverList = listFormatter<Schemas['WebhookReceiver']>({
  RECEIVER: ({ name }) => name,
  'BEHIND SINCE': ({ behindSince }) => behindSince,
  'FAILING SINCE': ({ failingSince }) => failingSince,
  UNTRIED: ({ untried, untriedIsExact }) => `${untried}${untriedIsExact ? '' : '+'}`,
  RETRYING: ({ retrying }) => retrying,
  FAILED: ({ failed }) => failed,
  'LAST ERROR': ({ lastError }) => lastError,
});

const deliveryList = listFormatter<Delivery>({
  RECEIVER: ({ receiver }) => receiver,
  EVENT: ({ eventId }) => eventId,
  TYPE: ({ type }) => type,
  STATUS: ({ status }) => status,
  TRIES: ({ tries }) => tries,
  'NEXT TRY': ({ nextTryAt }) => nextTryAt,
  'LAST ERROR': ({ lastError }) => lastError,
});

const list = remoteCommand('list', 'list receivers, and how far behind each is').action(
  remoteAction(async ({ client, show }) => {
    const page = await collectPages(Number.POSITIVE_INFINITY, (query) =>
      unwrap(client.GET('/v1/webhooks', { params: { query } })),
    );
    show(page, receiverList);
  }),
);

const deliveries = remoteCommand('deliveries', 'list events that a receiver has not taken')
  .option('--receiver <name>')
  .option('--status <status>', 'retrying or failed')
  .addOption(limitOption())
  .action(
    remoteAction(
      async (
        { client, show },
        { limit, ...filters }: LimitOption & Partial<Pick<Delivery, 'receiver' | 'status'>>,
      ) => {
        const page = await collectPages(limit, (paging) => {
          const query = { ...filters, ...paging };
          return unwrap(client.GET('/v1/webhooks/deliveries', { params: { query } }));
        });
        show(page, deliveryList);
      },
    ),
  );

const resend = remoteCommand('resend <receiver>', 'send again what a receiver has not taken')
  .option('--event-id <id>', 'only this event')
  .addOption(noteOption())
  .action(
    remoteAction(
      async ({ client, show }, body: NoteOption & { eventId?: string }, name: string) => {
        const call = client.POST('/v1/webhooks/{name}/resend', {
          params: { path: { name } },
          body,
        });
        show(
          await unwrap(call),
          ({ deliveries }) => `Deliveries that will be sent again: ${deliveries}.`,
        );
      },
    ),
  );

export const webhooksCommand = new Command('webhooks')
  .description('list webhook receivers and failed deliveries, or resend them')
  .addCommand(list, { isDefault: true })
  .addCommand(deliveries)
  .addCommand(resend);
