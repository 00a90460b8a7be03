/** These functions are serialized and evaluated in the page, so they cannot reference module scope. */

/** Starts a timer when files are selected. `window.timing` resolves at the final verdict or table of jobs. */
export function watchDrop() {
  window.timing = new Promise((resolve, reject) => {
    let startTime = 0;
    addEventListener('change', () => (startTime = performance.now()), { capture: true, once: true });
    new MutationObserver(() => {
      const errorMessage = document.querySelector('[role="alert"]')?.textContent;
      if (errorMessage) reject(new Error(errorMessage));
      const result = document.querySelector(
        ':is([data-testid="verdict"], [data-testid="jobs"])[data-final="true"]',
      );
      if (result) resolve({ final: performance.now() - startTime, cause: result.dataset.cause });
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-final'] });
  });
}

/** Starts a timer at the next click or keydown. `window.paintLatency` resolves once `selector` is painted. */
export function watchInput(selector) {
  window.paintLatency = new Promise((resolve) => {
    const controller = new AbortController();
    const handleInput = async ({ timeStamp }) => {
      controller.abort();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      setTimeout(() => resolve(performance.now() - timeStamp));
    };
    for (const type of ['click', 'keydown'])
      addEventListener(type, handleInput, { capture: true, signal: controller.signal });
  });
}

/** `window.workerReadyTimes` holds the time of each worker's first message, sent after loading the rules. */
export function watchWorkers() {
  window.workerReadyTimes = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workerReadyTimes.push(
        new Promise((resolve) => this.addEventListener('message', () => resolve(performance.now()))),
      );
    }
  };
}

/** Returns the milliseconds to read the selected file without processing it, with the app's worker count. */
export async function timeRawRead() {
  const [file] = document.querySelector('input').files;
  const workerCount = Math.min(navigator.hardwareConcurrency, 6);
  const source = `onmessage = async ({ data }) => {
    self.reader = data.stream().getReader({ mode: 'byob' });
    let buffer = new ArrayBuffer(1 << 21);
    for (let remaining = data.size; remaining > 0; ) {
      const { value } = await self.reader.read(new Uint8Array(buffer));
      remaining -= value.length;
      buffer = value.buffer;
    }
    postMessage(0);
  }`;
  const workers = Array.from(
    { length: workerCount },
    () => new Worker(URL.createObjectURL(new Blob([source]))),
  );
  const read = (size) =>
    Promise.all(
      workers.map((worker, index) => {
        worker.postMessage(file.slice(index * size, (index + 1) * size));
        return new Promise((resolve) => (worker.onmessage = resolve));
      }),
    );
  await read(1);
  const start = performance.now();
  await read(Math.ceil(file.size / workerCount));
  return performance.now() - start;
}
