import { expect, it } from 'vitest';
import { adviseOnProblem, adviseOnWithdrawal } from './advice.ts';
import type { Schemas } from './client.ts';
import { IN_SLOT, LANE_PROBLEMS } from './reasons.ts';

function adviceFor(status: string, code: string, replacements: string[] = []) {
  const withdrawal = { status, outcome: 'pending', reason: { code, message: 'Why' }, replacements };
  return adviseOnWithdrawal(withdrawal as Schemas['Withdrawal'])?.whatToDo ?? '';
}

it.each(['SUBMITTED', 'STUCK', 'PROVIDER_TIMEOUT', 'REPLACED'])(
  'warns once against paying one that is %s another way, whatever its reason',
  (status) => {
    for (const code of IN_SLOT.flatMap(([codes]) => codes)) {
      expect(adviceFor(status, code).match(/Do not pay it another way/g), code).toHaveLength(1);
    }
  },
);

it("gives a stuck one its reason's remedy, and what its backend can do", () => {
  expect(adviceFor('STUCK', 'insufficient_funds', ['boost', 'drop'])).toMatch(
    /^Fund the wallet\. An operator can boost it, or drop it/,
  );
});

it("advises on a lane's problem as the manual does", () => {
  for (const [codes, , whatToDo] of LANE_PROBLEMS) {
    for (const code of codes) expect(adviseOnProblem({ code }).whatToDo).toBe(whatToDo);
  }
  expect(adviseOnProblem({ code: 'bad_signature' }).state).toBe('cannot sign');
  expect(adviseOnProblem({ code: 'wrong_network' }).whatToDo).toMatch(/^Fix its endpoint/);
});
