import { SluiceError } from '../../client/client.ts';
import { sentence } from './format.ts';

/** What the console calls the API's fields. */
const FIELDS: Record<string, string> = {
  'destination.address': 'the address',
  'destination.memo': 'the memo',
  confidentialNote: 'the note for approvers',
  expectedNonce: "the wallet's next nonce",
  maxNetworkFee: 'the fee ceiling',
  ruledOut: 'the transactions ruled out',
  txHash: 'the transaction',
  userId: 'the user',
  from: 'the first day',
  to: 'the last day',
  at: 'the day',
  q: 'the search',
};

/** A name that is also a word counts only before a colon. */
const FIELD = /(?:\ba )?\b([a-z]+[A-Z]\w*|destination\.\w+|(?:from|to|at|q)(?=: ))/g;

export function messageOf(error: Error): string {
  if (error instanceof SluiceError && error.code === 'unauthorized') {
    return 'Sluice does not know that key.';
  }
  const text = error.message.replace(FIELD, (found, name: string) => FIELDS[name] ?? found);
  return sentence(text.replace(/^the /, 'The '));
}
