// One tab plays at a time, since two would overwrite each other's saves. The newest one takes over.

const NAME = "gomoku";
/** A tab that has not let go by then is frozen, and the lock is taken from it. */
const HANDOVER_MS = 3000;

/**
 * Settles once this tab may use the storage; never, if a newer tab asks first.
 * @param {() => Promise<void>} stop is called when another tab takes over. It saves and ends all writing.
 * @returns {Promise<void>}
 */
export function lock(stop) {
  const [tabs, waiting, opened] = [new BroadcastChannel(NAME), new AbortController(), Date.now() + Math.random()];
  return new Promise((granted) => {
    let [release, timer, hasStopped] = [() => {}, 0, false];
    const giveUp = async () => {
      if (hasStopped) return;
      hasStopped = true;
      clearTimeout(timer);
      await stop();
      waiting.abort();
      release();
    };
    /** @returns {Promise<void> | undefined} */
    const hold = () => {
      clearTimeout(timer);
      if (hasStopped) return;
      granted();
      return new Promise((resolve) => (release = resolve));
    };
    // An older tab that asks at the same moment is told of this one, whose first message it may have missed.
    tabs.onmessage = ({ data }) => (data < opened && !hasStopped ? tabs.postMessage(opened) : giveUp());
    tabs.postMessage(opened);
    // Only HTTPS and localhost have locks. Elsewhere the messages must do.
    if (!navigator.locks) return granted();
    let isStealing = false;
    navigator.locks.request(NAME, { signal: waiting.signal }, hold).catch(() => (isStealing ? undefined : giveUp()));
    timer = window.setTimeout(() => {
      isStealing = true;
      waiting.abort();
      navigator.locks.request(NAME, { steal: true }, hold).catch(giveUp);
    }, HANDOVER_MS);
  });
}
