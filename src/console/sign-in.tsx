import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, unwrap } from './data/api.ts';
import { fitsHeader, setKey, unknownKey, useRefusal } from './data/key.ts';
import logo from './logo.svg';
import { messageOf } from './ui/errors.ts';
import { Input, onSubmitted } from './ui/fields.tsx';
import { Notice } from './ui/layout.tsx';

async function signIn(key = ''): Promise<void> {
  if (!fitsHeader(key)) throw unknownKey();
  await unwrap(api.GET('/v1/me', { headers: { authorization: `Bearer ${key}` } }));
  setKey(key);
}

export function SignIn(): ReactNode {
  const { mutate, isPending, isIdle, error: failure } = useMutation({ mutationFn: signIn });
  const refusal = useRefusal();
  const error = isIdle ? refusal : failure;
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
            <Notice tone="bad" title={messageOf(error)} />
          </div>
        )}
        <button type="submit" className="primary" disabled={isPending}>
          Sign in
        </button>
      </form>
    </main>
  );
}
