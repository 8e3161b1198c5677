export const KB = 1024;
export const MB = 1024 * KB;

export function formatTime(ms: number): string {
  return Math.round(ms) < 1000 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

export function formatBytes(bytes: number): string {
  if (bytes < KB) return `${bytes} B`;
  return Math.round(bytes / KB) < KB ? `${Math.round(bytes / KB)} KB` : `${Number((bytes / MB).toFixed(1))} MB`;
}

export { counted } from '../messages/counted.ts';
