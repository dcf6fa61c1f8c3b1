// Piscina loads a thread's file with require(), and Node 20 aborts the whole process if the thread is ended
// while it requires an ES module. So this is CommonJS, and imports the rest.

const loading = import("./worker.js");
// A failure is reported to each task instead.
loading.catch(() => {});

module.exports = async (job) => (await loading).default(job);
