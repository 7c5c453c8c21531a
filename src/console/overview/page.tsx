import type { ReactNode } from 'react';
import { Page } from '../ui/layout.tsx';
import { Activity } from './activity.tsx';
import { NeedsAttention } from './attention.tsx';
import { FreezeSwitch } from './freezes.tsx';
import { Queues } from './queues.tsx';

export function OverviewPage(): ReactNode {
  return (
    <Page title="Overview" actions={<FreezeSwitch />}>
      <NeedsAttention />
      <Activity />
      <Queues />
    </Page>
  );
}
