// All that the package exports, as `sluice-gateway/client`.
export type { paths } from './api.generated.ts';
export type { ClientOptions, Schemas, SluiceClient } from './client.ts';
export { createClient, SluiceError, unwrap } from './client.ts';
export { type Delivery, verifyWebhook, WebhookError } from './webhook.ts';
