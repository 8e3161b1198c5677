const CTRL_C = '\x03';
const CTRL_D = '\x04';
const CTRL_Z = '\x1a';

/** Reads single keys from a terminal. Returns a function that stops reading, and restores the terminal's mode. */
export function listenForKeys(input: NodeJS.ReadStream, on: { enter(): void; quit(): void }): () => void {
  const onKeys = (keys: Buffer): void => {
    for (const key of keys.toString()) {
      // In raw mode the terminal sends these two as characters, and raises no signal.
      if (key === CTRL_C) process.kill(process.pid, 'SIGINT');
      else if (key === CTRL_Z) suspend(input);
      else if (key === '\r' || key === '\n') on.enter();
      // The Q key gives ㅂ on a Korean keyboard.
      else if (['q', 'Q', 'ㅂ', CTRL_D].includes(key)) on.quit();
    }
  };
  // A terminal that was closed gives an error, and SIGHUP then ends the command.
  input.on('error', () => {});
  input.setRawMode(true).on('data', onKeys);
  return () => void input.off('data', onKeys).setRawMode(false).pause();
}

/** Stops the foreground job, as the terminal would. The call returns when the shell continues the job. */
function suspend(input: NodeJS.ReadStream): void {
  input.setRawMode(false);
  process.kill(0, 'SIGTSTP');
  input.setRawMode(true);
}
