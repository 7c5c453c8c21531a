/** While it stands, no attempt is stored in its scope. A null part of the scope matches anything. */
export interface Freeze {
  id: number;
  chain: string | null;
  asset: string | null;
  userId: string | null;
  note: string;
  createdBy: string;
  createdAt: number;
  liftedBy: string | null;
  liftedAt: number | null;
}
