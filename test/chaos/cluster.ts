import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '../simulation/machine/dice.ts';
import { eventually } from '../support/eventually.ts';
import { configText, spawnGateway } from '../support/gateway.ts';

const SIZE = 3;
const START_MS = 300_000;

type Member = Awaited<ReturnType<typeof spawnGateway>>;

/** Three `sluice serve` processes, and a supervisor that replaces each one that is killed. */
export class Cluster {
  readonly log: string[] = [];
  /** Processes that ended, or failed to start, though nobody killed them. */
  readonly casualties: string[] = [];
  readonly #ready = new Set<Member>();
  readonly #starting = new Set<Promise<void>>();

  constructor(
    readonly settings: object,
    readonly dice: Dice,
  ) {
    for (let count = 0; count < SIZE; count++) this.#start();
  }

  /** Frozen ones included. */
  get members() {
    return [...this.#ready];
  }

  async any() {
    await this.atLeast(1);
    return this.dice.pick(this.members);
  }

  async atLeast(count: number) {
    await eventually(() => this.#ready.size >= count || this.casualties.length, Boolean, START_MS);
    if (this.casualties.length > 0) throw new Error(this.casualties.join('\n'));
  }

  allRunning() {
    return this.atLeast(SIZE);
  }

  /** The signal is sent before this returns. */
  kill(member: Member) {
    if (!this.#ready.delete(member)) return;
    void member.kill();
    this.#start();
  }

  async freeze({ child }: Member, ms: number) {
    child.kill('SIGSTOP');
    await sleep(ms);
    child.kill('SIGCONT');
  }

  /** One that is starting meanwhile keeps the old config, so configs also run side by side. */
  reload() {
    for (const { file, child } of this.members) {
      writeFileSync(file, configText(this.settings));
      child.kill('SIGHUP');
    }
  }

  async close() {
    await Promise.all(this.#starting);
    const { members } = this;
    this.#ready.clear();
    await Promise.all(members.map((member) => member.kill()));
  }

  #start() {
    const starting = spawnGateway(this.settings, [], this.log)
      .then((member) => {
        this.#ready.add(member);
        member.child.once('exit', (code, signal) => {
          if (this.#ready.delete(member))
            this.casualties.push(`A gateway ended: ${code ?? signal}`);
        });
      })
      .catch(({ message }) => {
        this.casualties.push(`A gateway did not start: ${message.slice(-1000)}`);
      })
      .finally(() => this.#starting.delete(starting));
    this.#starting.add(starting);
  }
}
