import { inspect } from 'node:util';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { BackendError } from '../../../src/core/errors.ts';
import { drive, secretsOf, startOnEvm, UNITS } from './setup.ts';

let world: Awaited<ReturnType<typeof startOnEvm>>;
beforeAll(async () => {
  world = await startOnEvm();
});
afterAll(() => world.close());

describe('no secret shows', () => {
  const echo = (status, secrets) => () => ({
    status,
    headers: { 'content-type': 'application/json', location: '/elsewhere' },
    body: JSON.stringify({ name: secrets.join(), error: secrets.join(), id: secrets.join() }),
  });
  const TROUBLES = {
    'a bad reply signature': () => (reply) => ({
      ...reply,
      headers: { ...reply.headers, hmac: '00' },
    }),
    'an unsigned 200': (secrets) => echo(200, secrets),
    'broken JSON': (secrets) => (reply) => ({ ...reply, body: `{${secrets}` }),
    'an HTML error': (secrets) => () => ({ status: 502, body: `<p>${secrets}</p>` }),
    ...Object.fromEntries(
      [302, 400, 401, 403, 404, 429, 500].map((status) => [
        `a ${status}`,
        (secrets) => echo(status, secrets),
      ]),
    ),
  };

  test('in any answer, payload or log, whichever call meets whichever trouble', async () => {
    const { bitgo, local } = world;
    const printed = ['log', 'info', 'warn', 'error', 'trace'].map((name) =>
      vi.spyOn(console, name),
    );
    const wallet = await world.newWallet();
    const secrets = secretsOf(bitgo, wallet);
    const driver = await drive(wallet);
    const pay = () => driver.pay({ to: local.newAddress(), symbol: 'USDC', units: UNITS.token });
    await driver.history();
    local.hold(true);
    const pending = await driver.stage(pay());
    await driver.run(() => pending.seen?.progress === 'pending');
    await driver.replace(pending, 'boost');
    const unsent = await driver.stage(pay());
    const context = await driver.context();

    // Each reading of this clock is a minute on, so no backoff keeps a call from its trouble.
    let now = Date.now();
    const runtime = { ...driver.runtime, clock: { now: () => (now += 60_000) } };
    const { sender, provider, chain } = await wallet.open(runtime);
    await sender.check();
    const { cursor } = await provider.listIncoming(chain, null);
    const calls = [
      [/key/, () => sender.check()],
      [/./, () => sender.check()],
      [/./, () => sender.balances('final')],
      [/./, () => sender.prepare(unsent.payments, context)],
      [/build/, () => sender.send([unsent])],
      [/send/, () => sender.send([unsent])],
      [/changeFee/, () => sender.send([pending])],
      [/./, () => sender.observe([pending, unsent])],
      [/./, () => sender.replace([{ slot: pending, kind: 'boost', ceiling: 10n ** 18n }], context)],
      [/./, () => sender.history({ cursor: driver.cursor, known: async () => new Set() })],
      [/./, () => provider.listIncoming(chain, cursor)],
      [/session/, () => sender.setupFaults()],
      [/feeAddress/, () => sender.setupFaults()],
      [
        /./,
        () =>
          provider.incoming([chain], {
            walletRef: wallet.ref,
            subject: { transfer: 'a', coin: null },
          }),
      ],
    ];
    const answers = [];
    const sent = [];
    for (const [name, trouble] of Object.entries(TROUBLES)) {
      for (const [route, call] of calls) {
        let met = false;
        bitgo.garble = (reply, request) => {
          sent.push(inspect([request.path, request.headers, request.body.toString()]));
          met ||= route.test(request.path);
          return route.test(request.path) ? trouble(secrets)(reply) : reply;
        };
        const [answer] = await Promise.allSettled([call()]);
        expect(met, `${call} met ${name}`).toBe(true);
        if (answer.status === 'rejected') expect(answer.reason).toBeInstanceOf(BackendError);
        answers.push(answer);
      }
    }

    const wrong = await world.newWallet('hot', {
      wallet: { passphrase: `${wallet.config.passphrase}x` },
    });
    bitgo.garble = (reply) => reply;
    answers.push(
      ...(await Promise.allSettled([wrong.open().then(({ sender }) => sender.check())])),
    );
    const logs = [driver.runtime.lines, driver.said, printed.map((spy) => spy.mock.calls)];
    const everything = {
      depth: null,
      maxArrayLength: null,
      maxStringLength: null,
      showHidden: true,
    };
    const shown = inspect([answers, driver.slots, logs, sender, provider, sent], everything);
    for (const secret of secrets) expect(shown).not.toContain(secret);
    expect(sent.join()).not.toContain('/elsewhere');
  });
});
