import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fireblocksOnLedger } from '../../app/custodians.ts';
import { CHAIN, openSite, settingsFor } from '../../app/site.ts';
import { success } from '../../support/api.ts';
import { eventually } from '../../support/eventually.ts';
import { needPostgres, queryOnce } from '../../support/postgres.ts';

const { local, custodian } = await fireblocksOnLedger('xrp');
const { faults } = custodian.standIn;
afterAll(() => custodian.standIn.close());

const named = (primaryIdentifier: string) => [
  { naturalPerson: { name: [{ nameIdentifier: [{ primaryIdentifier }] }] } },
];
const plain = { originator: { originatorPersons: named('Plainname') } };
const travelRuleMessage = {
  originatorVASPdid: 'did:ethr:0x44',
  originator: { originatorPersons: named('QmCiphertextA') },
  beneficiary: { beneficiaryPersons: named('QmCiphertextB') },
};

describe.skipIf(!needPostgres('Travel Rule data'))('Travel Rule data, with no policy', () => {
  const settings = settingsFor(local, [custodian]);
  let site: Awaited<ReturnType<typeof openSite>>;
  beforeAll(async () => {
    site = await openSite(local, settings, [custodian.wallet.address]);
  });
  afterAll(() => site.close());

  async function withdraw(travelRule?) {
    const to = local.newAddress();
    const terms = { userId: 'alice', chain: CHAIN, asset: 'XRP', amount: '2', travelRule };
    const { id } = await site.customer.api.withdraw({ ...terms, destination: { address: to } });
    return { id, to, request: { params: { path: { id } } } };
  }
  const read = ({ request }) =>
    success(site.customer.api.as('approver').GET('/v1/withdrawals/{id}/travel-rule', request));

  test('is kept encrypted, and only its message goes to Fireblocks, after a restart too', async () => {
    const bodies: string[] = [];
    let lost = true;
    faults.choose = (call, { body }) => {
      if (call !== 'send') return undefined;
      bodies.push(body.toString());
      return lost ? { kind: 'lose-request' } : undefined;
    };
    const withdrawal = await withdraw({ ...plain, travelRuleMessage });
    await eventually(() => bodies.length);
    await site.restart();
    lost = false;
    expect((await site.customer.api.ended(withdrawal.id)).outcome).toBe('paid');

    expect(custodian.requestsTo(withdrawal.to)).toMatchObject([{ travelRule: travelRuleMessage }]);
    expect(new Set(bodies).size).toBe(1);
    expect(bodies[0]).not.toContain('Plainname');
    expect(await read(withdrawal)).toEqual({ ...plain, travelRuleMessage });
    for (const table of ['travel_rules', 'attempts', 'slots', 'withdrawals', 'events']) {
      const { rows } = await queryOnce(site.database, `select ${table}::text from ${table}`);
      expect(rows.length).toBeGreaterThan(0);
      expect(JSON.stringify(rows)).not.toMatch(/Plainname|QmCiphertext/);
    }
  });

  test("passes on a message's id", async () => {
    const travelRuleMessageId = randomUUID();
    const { id, to } = await withdraw({ travelRuleMessageId });
    await site.customer.api.ended(id);
    expect(custodian.requestsTo(to)).toMatchObject([{ travelRule: travelRuleMessageId }]);
  });

  test('can be supplied later, and is still read once the config has a key', async () => {
    const withdrawal = await withdraw();
    const body = { selfHosted: true };
    const service = site.customer.api.as('service');
    await success(service.PUT('/v1/withdrawals/{id}/travel-rule', { ...withdrawal.request, body }));
    await site.restart({ ...settings, policy: { travelRule: { key: 'ab'.repeat(32) } } });
    expect(await read(withdrawal)).toEqual(body);
  });
});
