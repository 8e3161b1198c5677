import { expect, it, vi } from 'vitest';
import { createDiskGuard } from '../../judge/executor/local/disk-guard.ts';
import { folderOf } from '../support/folder.ts';

it('distrusts a job beside one that met a full disk, but not a later one', async () => {
  const guard = createDiskGuard(folderOf());
  const discard = vi.fn();
  const full = guard(() => Promise.reject(new Error('ENOSPC: no space left on device, write')));
  const beside = guard(() => full.catch(() => 'cut short'), discard);
  await expect(beside).rejects.toThrow(/is full/);
  await expect(full).rejects.toThrow(/is full/);
  expect(discard).toHaveBeenCalledWith('cut short');
  expect(await guard(async () => 'whole')).toBe('whole');
});

it('passes on a fault that is not the disk’s', async () => {
  const error = new Error("EACCES: permission denied, access '/opt/python'");
  await expect(createDiskGuard(folderOf())(() => Promise.reject(error))).rejects.toBe(error);
});

it('takes no quoted output for a full disk', async () => {
  const error = new Error('The compiler crashed.\nENOSPC');
  await expect(createDiskGuard(folderOf())(() => Promise.reject(error))).rejects.toBe(error);
});
