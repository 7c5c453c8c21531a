import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { SluiceError } from '../client/client.ts';
import { api, unwrap } from './data/api.ts';
import { setKey } from './data/key.ts';
import logo from './logo.svg';
import { Input, onSubmitted } from './ui/fields.tsx';
import { sentence } from './ui/format.ts';
import { Notice } from './ui/layout.tsx';

const UNKNOWN = 'Sluice does not know that key';

async function signIn(key = ''): Promise<void> {
  // Anything else cannot be put in a header.
  if (!/^[!-~]+$/.test(key)) throw new Error(UNKNOWN);
  await unwrap(api.GET('/v1/me', { headers: { authorization: `Bearer ${key}` } })).catch(
    (error: unknown) => {
      throw error instanceof SluiceError && error.status === 401 ? new Error(UNKNOWN) : error;
    },
  );
  setKey(key);
}

export function SignIn(): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: signIn });
  return (
    <main className="sign-in">
      <form className="card" onSubmit={onSubmitted(({ key }) => mutate(key))}>
        <img src={logo} alt="" width={40} height={40} />
        <h1>Sign in to Sluice</h1>
        <Input
          label="API key"
          name="key"
          type="password"
          hint="Its roles decide what you can do. It stays in this tab only."
          required
          autoFocus
        />
        {error && (
          <div role="alert">
            <Notice tone="bad" title={sentence(error.message)} />
          </div>
        )}
        <button type="submit" className="primary" disabled={isPending}>
          Sign in
        </button>
      </form>
    </main>
  );
}
