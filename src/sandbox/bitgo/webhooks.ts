import { hmac } from './authentication.ts';
import type { Transfer } from './model.ts';

export interface Webhook {
  body: string;
  headers: Record<string, string>;
}

/** Signed notifications, each tried once. `deliver` repeats one, or sends it out of order. */
export class Webhooks {
  /** Every notification so far, delivered or not, oldest first. */
  readonly made: Webhook[] = [];
  /** Where they go. With null, none is delivered. */
  url: string | null = null;

  constructor(readonly secret: string) {}

  notify(transfer: Transfer): void {
    if (transfer.riskIndicators.length > 0) return;
    const webhook = this.compose(transfer);
    this.made.push(webhook);
    void this.deliver(webhook);
  }

  /** A signed notification about a transfer. `more` adds fields to its body. */
  compose({ id, wallet, coin, txid, state, type }: Transfer, more: object = {}): Webhook {
    const subject = { wallet: wallet.id, coin, transfer: id, hash: txid ?? undefined };
    const body = JSON.stringify({
      type: 'transfer',
      ...subject,
      transferType: type,
      state,
      ...more,
    });
    const signature = hmac(this.secret, body);
    const headers = { 'content-type': 'application/json', 'x-signature-sha256': signature };
    return { body, headers };
  }

  /** Gives the reply's status, or null if there was none. */
  async deliver(webhook: Webhook): Promise<number | null> {
    if (!this.url) return null;
    try {
      const signal = AbortSignal.timeout(10_000);
      const reply = await fetch(this.url, { method: 'POST', ...webhook, signal });
      await reply.arrayBuffer();
      return reply.status;
    } catch {
      return null;
    }
  }
}
