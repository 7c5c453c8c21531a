import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { queryOf, useFilters } from '../data/filters.ts';
import { SegmentedControl } from '../ui/fields.tsx';
import { humanize } from '../ui/format.ts';
import { Page } from '../ui/layout.tsx';
import { Solvency, TrialBalance } from './balances.tsx';
import { Audit, Fees, Statement } from './periods.tsx';
import { REPORTS, type ReportName } from './report.tsx';

const VIEWS: Record<ReportName, () => ReactNode> = {
  solvency: Solvency,
  'trial-balance': TrialBalance,
  statement: Statement,
  fees: Fees,
  audit: Audit,
};

export function ReportsPage(): ReactNode {
  const [filters] = useFilters();
  const [, navigate] = useLocation();
  const name = REPORTS.find((one) => one === filters.report) ?? 'solvency';
  const View = VIEWS[name];
  const picker = (
    <SegmentedControl
      label="Report"
      options={REPORTS}
      nameOf={humanize}
      value={name}
      onChange={(report) => navigate(`/reports${queryOf({ report })}`)}
    />
  );
  return (
    <Page
      title="Reports"
      hint="A past day or period gives the same figures for ever."
      actions={picker}
    >
      <View />
    </Page>
  );
}
