import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, byId, type Lane, type Schemas, unwrap } from '../data/api.ts';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Input } from '../ui/fields.tsx';
import { FieldList } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Ago, Amount, Copyable, TxHash } from '../ui/values.tsx';

type Unexplained = Schemas['Unexplained'];

export function Sync({ lane }: { lane: Lane }): ReactNode {
  const { id, actions, nextReservedNonce } = lane;
  if (!actions.includes('sync')) return null;
  return (
    <ConfirmButton
      label="Sync"
      look="danger"
      question={`Sync ${id} with its chain?`}
      consequence="What left the wallet without explanation is written off, and the lane signs again. Sluice looks again first, and refuses to write off more than is shown here."
      details={
        <>
          <WhatLeft lane={lane} />
          {nextReservedNonce !== null && (
            <Input
              label="The wallet's next nonce"
              name="nonce"
              inputMode="numeric"
              pattern="\d+"
              required
              hint="Read it in an explorer. Sluice refuses if it sees another."
            />
          )}
        </>
      }
      onConfirm={async (note, { nonce, writeOff = '[]' }) => {
        const expectedNonce = nonce === undefined ? undefined : Number(nonce);
        const body = { note, expectedNonce, expectedWriteOff: JSON.parse(writeOff) };
        await unwrap(api.POST('/v1/lanes/{id}/sync', { ...byId(id), body }));
        return `${id} is synced.`;
      }}
    />
  );
}

function WhatLeft({ lane: { id, chain, sourceAddress } }: { lane: Lane }): ReactNode {
  const unexplained = useQuery({
    queryKey: ['unexplained', id],
    queryFn: () => unwrap(api.GET('/v1/lanes/{id}/unexplained', byId(id))),
    gcTime: 0,
  });
  return (
    <Loaded from={unexplained}>
      {({ writeOff, comparedAt, transfers }) => (
        <>
          <input type="hidden" name="writeOff" value={JSON.stringify(writeOff ?? [])} />
          <FieldList
            of={{
              Wallet: <Copyable text={sourceAddress} />,
              'To write off': <WriteOff amounts={writeOff} />,
              Compared: comparedAt && <Ago time={comparedAt} />,
            }}
          />
          {transfers.map((transfer, position) => (
            <Transfer key={position} chain={chain} transfer={transfer} />
          ))}
        </>
      )}
    </Loaded>
  );
}

function WriteOff({ amounts }: { amounts: Unexplained['writeOff'] }): ReactNode {
  if (amounts === null) return 'Unknown until what left is final';
  if (amounts.length === 0) return 'Nothing';
  return amounts.map((one) => (
    <div key={one.asset}>
      <Amount {...one} />
    </div>
  ));
}

function Transfer(props: { chain: string; transfer: Unexplained['transfers'][number] }): ReactNode {
  const { txId, amount, asset, recipient } = props.transfer;
  const [, nonce] = /^nonce:(\d+)$/.exec(txId) ?? [];
  if (nonce) return <FieldList of={{ Nonce: `${nonce}, used without explanation` }} />;
  return (
    <FieldList
      of={{
        Sent:
          amount && asset ? (
            <Amount amount={amount} asset={asset} />
          ) : (
            'Nothing that Sluice can read'
          ),
        To: recipient && <Copyable text={recipient} />,
        Transaction: <TxHash chain={props.chain} txHash={txId} />,
      }}
    />
  );
}
