import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { api, unwrap } from './data/api.ts';
import { CallerContext } from './data/caller.ts';
import { useKey } from './data/key.ts';
import { useLive } from './data/live.ts';
import { DepositPage } from './deposits/detail.tsx';
import { DepositsPage } from './deposits/page.tsx';
import { UncollectedPage } from './deposits/uncollected.tsx';
import { LanesPage } from './lanes/page.tsx';
import { OverviewPage } from './overview/page.tsx';
import { ReconciliationPage } from './reconciliation/page.tsx';
import { ReportsPage } from './reports/page.tsx';
import { DecisionsPage } from './reviews/decisions.tsx';
import { ReviewsPage } from './reviews/page.tsx';
import { PayoutPage } from './reviews/payouts.tsx';
import { SandboxPage } from './sandbox/page.tsx';
import { SearchPage } from './search/page.tsx';
import { Sidebar } from './sidebar.tsx';
import { SignIn } from './sign-in.tsx';
import { SystemPage } from './system/page.tsx';
import { Confirmations } from './ui/confirm.tsx';
import { Page } from './ui/layout.tsx';
import { Loaded } from './ui/states.tsx';
import { UserPage } from './users/page.tsx';
import { WebhooksPage } from './webhooks/page.tsx';
import { WithdrawalPage } from './withdrawals/detail.tsx';
import { WithdrawalsPage } from './withdrawals/page.tsx';

export function App(): ReactNode {
  const key = useKey();
  return key === null ? <SignIn /> : <Console key={key} />;
}

function Console(): ReactNode {
  const connected = useLive();
  const { data: caller, error } = useQuery({
    queryKey: ['caller'],
    queryFn: () => unwrap(api.GET('/v1/me')),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded from={{ data: caller, error }}>
      {(known) => (
        <CallerContext value={known}>
          <Confirmations>
            <div className="console">
              <Sidebar connected={connected} />
              <Pages connected={connected} />
            </div>
          </Confirmations>
        </CallerContext>
      )}
    </Loaded>
  );
}

function Pages({ connected }: { connected: boolean }): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  // As after loading a page, the keyboard and a screen reader start again from its top.
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <main id="page" ref={main} tabIndex={-1}>
      {!connected && (
        <p className="offline" role="alert">
          Sluice is not answering, so what you see may be out of date. Trying again…
        </p>
      )}
      <Switch>
        <Route path="/" component={OverviewPage} />
        <Route path="/lanes" component={LanesPage} />
        <Route path="/withdrawals" component={WithdrawalsPage} />
        <Route path="/withdrawals/:id">{({ id }) => <WithdrawalPage id={id} />}</Route>
        <Route path="/reviews" component={ReviewsPage} />
        <Route path="/reviews/decisions" component={DecisionsPage} />
        <Route path="/reviews/payouts/:id">{({ id }) => <PayoutPage id={id} />}</Route>
        <Route path="/deposits/uncollected" component={UncollectedPage} />
        <Route path="/deposits" component={DepositsPage} />
        <Route path="/deposits/:id">{({ id }) => <DepositPage id={id} />}</Route>
        <Route path="/reconciliation" component={ReconciliationPage} />
        <Route path="/reports" component={ReportsPage} />
        <Route path="/webhooks" component={WebhooksPage} />
        <Route path="/system" component={SystemPage} />
        <Route path="/search" component={SearchPage} />
        <Route path="/user" component={UserPage} />
        <Route path="/sandbox" component={SandboxPage} />
        <Route>
          <Page title="There is no such page">
            <Link href="/">Go to the overview</Link>
          </Page>
        </Route>
      </Switch>
    </main>
  );
}
