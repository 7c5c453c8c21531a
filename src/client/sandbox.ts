// What `sluice dev` serves besides the API. `serve` has none of it, so it is not in openapi.yaml.

export interface Choice {
  name: string;
  title: string;
  description: string;
}

export interface SandboxMenu {
  chains: {
    id: string;
    samples: Choice[];
    faults: (Choice & { active: boolean })[];
  }[];
}

type Json<Body> = { content: { 'application/json': Body } };
type Chosen = { path: { chain: string; name: string } };

export interface SandboxPaths {
  '/dev/sandbox': { get: { responses: { 200: Json<SandboxMenu> } } };
  '/dev/chains/{chain}/samples/{name}': {
    post: { parameters: Chosen; responses: { 200: Json<{ message: string }> } };
  };
  '/dev/chains/{chain}/faults/{name}': {
    put: {
      parameters: Chosen;
      requestBody: Json<{ active: boolean }>;
      responses: { 200: Json<{ message: string }> };
    };
  };
}
