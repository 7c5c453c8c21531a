import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createClient, unwrap, verifyWebhook, WebhookError } from './index.ts';

const credit = { body: { requestId: 'r', userId: 'u', asset: 'A', amount: '1' } };
const boost = { params: { path: { id: 'w' } } };

/** A server that plays `script`, one step for each request, and then succeeds. */
async function clientOf(script: (number | 'cut' | 'silence')[], options = {}) {
  const bodies: string[] = [];
  const server = createServer(async (request, response) => {
    const step = script.shift() ?? 200;
    bodies.push(await text(request));
    if (step === 'cut') response.destroy();
    else if (step === 502) response.writeHead(step).end('<h1>Bad gateway</h1>');
    else if (step !== 'silence') response.writeHead(step).end(`{"code":"c${step}","detail":"d"}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { client: createClient({ url, key: 'k', ...options }), bodies };
}

describe('retries', () => {
  test('a call with a requestId is repeated unchanged', async () => {
    const { client, bodies } = await clientOf(['cut', 503, 429]);
    await unwrap(client.POST('/v1/credits', credit));
    expect(bodies).toEqual(Array(4).fill(JSON.stringify(credit.body)));
  });

  test('a boost is repeated only if it was turned away', async () => {
    const { client, bodies } = await clientOf([429, 503, 'cut']);
    const call = () => unwrap(client.POST('/v1/withdrawals/{id}/boost', boost));
    await expect(call()).rejects.toMatchObject({ status: 503, code: 'c503' });
    await expect(call()).rejects.toThrow('fetch failed');
    expect(bodies).toHaveLength(3);
  });

  test('a refusal is final', async () => {
    const { client } = await clientOf([422]);
    await expect(unwrap(client.POST('/v1/credits', credit))).rejects.toMatchObject({ status: 422 });
  });

  test('they run out, with the last reply', async () => {
    const { client } = await clientOf([503, 502], { retries: 1 });
    const error = { name: 'SluiceError', status: 502, code: 'unexpected_reply', problem: null };
    await expect(unwrap(client.GET('/v1/lanes'))).rejects.toMatchObject(error);
  });

  test('silence times out', async () => {
    const { client } = await clientOf(['silence', 'silence'], { retries: 1, timeoutMs: 50 });
    await expect(client.GET('/v1/lanes')).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test("the caller's abort ends them", async () => {
    const { client } = await clientOf(Array(99).fill(503), { retries: 99 });
    const call = client.GET('/v1/lanes', { signal: AbortSignal.timeout(50) });
    await expect(call).rejects.toMatchObject({ name: 'TimeoutError' });
  });
});

describe('a webhook', () => {
  const [secret, other] = ['a', 'b'].map((fill) => `whsec_${btoa(fill.repeat(32))}`);
  const body = '{"id":"e1", "note":"é"}';

  function signed(ageSeconds = 0) {
    const timestamp = `${Math.floor(Date.now() / 1000) - ageSeconds}`;
    const mac = createHmac('sha256', 'a'.repeat(32)).update(`e1.${timestamp}.${body}`);
    const signature = `v1,${mac.digest('base64')}`;
    return { 'Webhook-Id': 'e1', 'webhook-timestamp': timestamp, 'webhook-signature': signature };
  }

  test('is verified from text or bytes, with any one of the secrets', () => {
    expect(verifyWebhook({ body, headers: signed() }, secret).id).toBe('e1');
    const fetched = { body: Buffer.from(body), headers: new Headers(signed()) };
    expect(verifyWebhook(fetched, [other, secret]).note).toBe('é');
  });

  test.each([
    ['changed', { body: body.replace(' ', ''), headers: signed() }, secret],
    ['old', { body, headers: signed(600) }, secret],
    ['unsigned', { body, headers: {} }, secret],
    ['signed with another secret', { body, headers: signed() }, other],
    ['checked against no secret', { body, headers: signed() }, []],
  ])('that is %s is refused', (_, delivery, secrets) => {
    expect(() => verifyWebhook(delivery, secrets)).toThrow(WebhookError);
  });
});
