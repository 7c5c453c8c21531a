import { serve } from './serve.ts';
import { type Entry, encodingOf, play } from './traffic.ts';
import type { World } from './world.ts';

const SENDS = /eth_sendRawTransaction|"sendTransaction"|"sendBoc|\/ExecuteTransaction/;
const PROVIDERS = ['fireblocks', 'bitgo'];

/** Stands between a gateway and the world, and writes down all that changes the world. */
export async function startRecorder(world: World) {
  const traffic: Entry[] = [];
  const sent = new Set<string>();
  /** By endpoint. A lost reply is followed by silence, so the gateway never learns the outcome. */
  const losing = new Map<string, 'request' | 'reply' | 'everything'>();
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <Result>(work: () => Promise<Result>) => {
    const turn = queue.then(work);
    queue = turn.catch(() => {});
    return turn;
  };

  const proxyFor = (to: string) =>
    serve(async ({ method, url: path = '/', headers }, bytes, response) => {
      const forward = async () => {
        const init = { method, headers: headers as HeadersInit, body: bytes.length ? bytes : null };
        const reply = await fetch(new URL(path, world.urls[to]), init);
        return { reply, answer: Buffer.from(await reply.arrayBuffer()) };
      };
      const type = headers['content-type'] ?? '';
      const body = bytes.toString(encodingOf(type));
      const isSend = PROVIDERS.includes(to)
        ? method === 'POST' && !/estimate|build/.test(path)
        : SENDS.test(path + bytes);
      const loss = losing.get(to);
      if (loss === 'everything' || (isSend && loss === 'request')) return response.destroy();

      const record = () => {
        const identity = to + body.replace(/"id":\d+/g, '');
        if (!sent.has(identity)) traffic.push({ to, path, type, body });
        sent.add(identity);
        return forward();
      };
      const { reply, answer } = await (isSend ? inTurn(record) : forward());
      if (isSend && loss === 'reply') return losing.set(to, 'everything') && response.destroy();
      const kept = [...reply.headers].filter(
        ([name]) => !/^(content|transfer)-(len|enc)/.test(name),
      );
      response.writeHead(reply.status, Object.fromEntries(kept)).end(answer);
    });

  const proxies = await Promise.all(Object.keys(world.urls).map(proxyFor));
  const urls = Object.entries(world.urls).map(([to, url], index) => [
    to,
    url.replace(new URL(url).origin, proxies[index].url),
  ]);
  return {
    traffic,
    losing,
    urls: Object.fromEntries(urls),
    play: (entry: Entry) =>
      inTurn(async () => {
        await play(world, entry);
        const last = traffic.at(-1);
        if (last && 'blocks' in last && 'blocks' in entry) last.blocks += entry.blocks;
        else traffic.push({ ...entry });
      }),
    close() {
      for (const proxy of proxies) proxy.close();
    },
  };
}

export type Recorder = Awaited<ReturnType<typeof startRecorder>>;
