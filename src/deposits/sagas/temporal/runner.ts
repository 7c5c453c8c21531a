import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { heartbeat } from '@temporalio/activity';
import { ApplicationFailure, Client } from '@temporalio/client';
import {
  bundleWorkflowCode,
  DefaultLogger,
  NativeConnection,
  Runtime,
  Worker,
  type WorkflowBundle,
} from '@temporalio/worker';
import { BackendError, reasonOf } from '../../../core/errors.ts';
import type { Logger } from '../../../core/runtime.ts';
import type { StoredSaga } from '../../queries/sagas.ts';
import { RETRIES } from '../retries.ts';
import { inputOf, type Runner, type RunnerOptions } from '../runner.ts';
import type { StepName } from '../saga.ts';
import type { StepDependencies } from '../steps/dependencies.ts';
import { tryStep } from '../steps/steps.ts';
import type { WorkflowInput } from './workflows.ts';

const CALL_MS = 10_000;

interface TemporalSettings {
  address: string;
  namespace: string;
  taskQueue: string;
  apiKey?: string;
  /** PEM text. With none of the three, the system's roots are trusted. */
  tls: { ca?: string; cert?: string; key?: string; serverName?: string } | null;
}

let bundled: Promise<WorkflowBundle> | undefined;

/** The sagas as Temporal's sandbox takes them. Also sets up its SDK, once for the process. */
export function bundleSagas(log: Logger): Promise<WorkflowBundle> {
  if (bundled) return bundled;
  const logger = new DefaultLogger('WARN', ({ message }) =>
    log.warn({ entry: message.slice(0, 200) }, 'Temporal warned'),
  );
  // Sluice handles signals itself, and stops the worker in its turn.
  const logging = { filter: { core: 'WARN', other: 'ERROR' }, forward: {} } as const;
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging } });
  const workflows = new URL(`./workflows${extname(import.meta.url)}`, import.meta.url);
  bundled = bundleWorkflowCode({ workflowsPath: fileURLToPath(workflows), logger });
  return bundled;
}

export async function openTemporal(
  deps: StepDependencies,
  settings: TemporalSettings,
  options: RunnerOptions,
): Promise<Runner> {
  const { namespace, taskQueue } = settings;
  const { workerId: identity, leaseMs } = options;
  const workflowBundle = await bundleSagas(deps.context.log);
  const connection = await reaching(settings, () => connect(settings));
  const client = new Client({ connection, namespace, identity });

  /** Runs until it is stopped, or fails for good. */
  const work = async (): Promise<{ worker: Worker; ended: Promise<unknown> }> => {
    const worker = await reaching(settings, () =>
      Worker.create({
        connection,
        namespace,
        taskQueue,
        identity,
        workflowBundle,
        activities: activitiesOf(deps, leaseMs),
        stickyQueueScheduleToStartTimeout: Math.min(leaseMs, CALL_MS),
        maxConcurrentActivityTaskExecutions: 32,
        shutdownGraceTime: CALL_MS,
        shutdownForceTime: 2 * CALL_MS,
      }),
    );
    const ended = worker.run().catch(() => deps.context.log.error({}, "Temporal's worker failed"));
    return { worker, ended };
  };
  let working = await work().catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });

  return {
    async dispatch(saga: StoredSaga) {
      const input: WorkflowInput = { ...inputOf(saga, options), leaseMs };
      const start = {
        workflowId: `${saga.kind}-${saga.id}`,
        workflowIdConflictPolicy: 'USE_EXISTING' as const,
        taskQueue,
        args: [input],
      };
      const call = (): Promise<unknown> =>
        saga.wake
          ? client.workflow.signalWithStart(saga.kind, { ...start, signal: 'wake' })
          : client.workflow.start(saga.kind, start);
      await reaching(settings, () => client.withDeadline(Date.now() + CALL_MS, call));
    },
    async maintain() {
      if (working.worker.getState() === 'FAILED') working = await work();
    },
    async stop() {
      if (working.worker.getState() === 'RUNNING') working.worker.shutdown();
      await working.ended;
      await connection.close();
    },
  };
}

function connect({ address, apiKey, tls }: TemporalSettings): Promise<NativeConnection> {
  const { ca, cert, key, serverName } = tls ?? {};
  return NativeConnection.connect({
    address,
    apiKey,
    tls: tls !== null && {
      serverNameOverride: serverName,
      serverRootCACertificate: ca ? Buffer.from(ca) : undefined,
      clientCertPair: cert && key ? { crt: Buffer.from(cert), key: Buffer.from(key) } : undefined,
    },
  });
}

function activitiesOf(deps: StepDependencies, leaseMs: number): object {
  const activityOf = (name: StepName) => async (id: string) => {
    const beating = setInterval(heartbeat, leaseMs / 4);
    try {
      return await tryStep(deps, name, id);
    } catch (error) {
      const { code, message } = reasonOf(error);
      // The history is Temporal's to keep, and has no use for this machine's paths.
      throw Object.assign(ApplicationFailure.retryable(message, code), { stack: '' });
    } finally {
      clearInterval(beating);
    }
  };
  const names = Object.keys(RETRIES) as StepName[];
  return Object.fromEntries(names.map((name) => [name, activityOf(name)]));
}

/** The SDK's errors can quote a request's headers, and with them the API key. */
async function reaching<Result>(
  { address, namespace }: TemporalSettings,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    const cause = error instanceof Error ? error.name : 'error';
    const message = `Temporal at ${address} did not serve the namespace ${namespace} (${cause})`;
    throw new BackendError('sagas_unavailable', message);
  }
}
