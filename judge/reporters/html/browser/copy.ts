// The script of a handout's page. A button with `data-copy` copies that JSON string.
const MESSAGE_MS = 1500;

for (const button of document.querySelectorAll<HTMLButtonElement>('button[data-copy]')) {
  const label = button.textContent;
  button.addEventListener('click', async () => {
    const { copy = '""', done = '', failed = '' } = button.dataset;
    button.textContent = (await copyText(JSON.parse(copy))) ? done : failed;
    setTimeout(() => button.replaceChildren(label ?? ''), MESSAGE_MS);
  });
}

async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain http, or inside a course site's frame, may not use the clipboard API.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return isCopied;
  }
}
