import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { App } from './app.tsx';
import { cache } from './data/cache.ts';
import { takeKeyFromAddress } from './data/key.ts';
import './styles/index.css';

takeKeyFromAddress();
addEventListener('hashchange', takeKeyFromAddress);

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <Router base="/console">
        <App />
      </Router>
    </QueryClientProvider>
  </StrictMode>,
);
