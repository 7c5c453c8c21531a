import type { LocalReply } from '../faults.ts';
import { ApiError, type ListedAsset } from './model.ts';
import type { Workspace } from './workspace.ts';

interface Call {
  workspace: Workspace;
  url: URL;
  /** What each `*` of the route matched. */
  params: string[];
  body: unknown;
}

export type Routes = Record<string, (call: Call) => LocalReply | Promise<LocalReply>>;

export function assetOf({ assets }: Workspace, id: string | null | undefined): ListedAsset {
  const asset = assets.get(id ?? '');
  if (!asset) throw new ApiError(404, 1006, 'The asset was not found');
  return asset;
}
