// The main program of a profiled run. profile.ts embeds it, after the declaration of `setup`.
const { fstatSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { isMainThread, Worker } = require('node:worker_threads');
const { Session } = require('node:inspector');

const STOP = 'judge.stopProfile';
const POLL_MS = 20;

function runProfiled() {
  // The solution may change the working folder, or replace these functions.
  const path = join(process.cwd(), setup.file);
  const { stringify } = JSON;
  const { emit } = process;
  const session = new Session();
  let isSaved = false;
  const save = (stoppedFor) => {
    if (isSaved) return;
    isSaved = true;
    session.post('Profiler.stop', (_, { profile }) => {
      writeFileSync(path, stringify({ stoppedFor, nodes: profile.nodes }));
    });
  };
  globalThis[Symbol.for(STOP)] = (reason) => {
    save(reason);
    // An ordinary exit would wait for the worker's session, which waits for this call.
    process.kill(process.pid, 'SIGKILL');
  };
  // A listener could be removed, and would miss the work that the solution does in a later listener.
  process.emit = function (event, ...args) {
    try {
      return emit.call(this, event, ...args);
    } finally {
      if (event === 'exit') save(null);
    }
  };
  new Worker(__filename).unref();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.start');
  process.argv[1] = join(__dirname, setup.main);
  require('node:module').runMain();
}

function findPassedLimit() {
  const { user, system } = process.cpuUsage();
  if ((user + system) / 1000 > setup.cpuMs || process.uptime() * 1000 > setup.wallMs) return 'time';
  if (process.memoryUsage.rss() > setup.memoryBytes) return 'memory';
  return fstatSync(1).size + fstatSync(2).size > setup.outputBytes ? 'output' : undefined;
}

/** Runs in a worker thread, because only the inspector can interrupt a main thread that never leaves its loop. */
function watchLimits() {
  let session;
  setInterval(() => {
    const reason = !session && findPassedLimit();
    if (!reason) return;
    session = new Session();
    session.connectToMainThread();
    session.post('Runtime.evaluate', { expression: `globalThis[Symbol.for('${STOP}')]('${reason}')` });
  }, POLL_MS);
}

if (isMainThread) runProfiled();
else watchLimits();
