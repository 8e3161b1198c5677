import { defineConfig } from 'vitest/config';
import { embedInVite } from './scripts/embed.mjs';

export default defineConfig({
  plugins: [embedInVite],
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000, maxWorkers: '100%' },
});
