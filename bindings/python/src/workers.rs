//! Work on other threads, while this one lets go of the GIL and looks out for Ctrl-C.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use touchmove::Control;

/// A search needs more than a thread usually has.
const STACK_BYTES: usize = 16 << 20;
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Does the `jobs`, and gives what `convert` makes of each result, in their order. A worker must soon return once its
/// control is stopped.
///
/// The threads last only as long as the call, as a pool would not outlive a `fork`.
pub(crate) fn map<Job: Sync, Done: Send, Worker: FnMut(&Job, &Control) -> Done, T>(
    py: Python,
    jobs: &[Job],
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    mut convert: impl FnMut(Done) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let (next, control, new_worker) = (&AtomicUsize::new(0), &Control::pondering(), &new_worker);
    let (sender, mut results) = mpsc::channel();
    let mut converted = Vec::with_capacity(jobs.len());
    thread::scope(|scope| {
        let start = |sender: mpsc::Sender<_>| {
            let work = move || {
                let mut worker = new_worker();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let own = numbers.take_while(|&number| number < jobs.len() && !control.is_stopped());
                own.map(|number| (number, worker(&jobs[number], control)))
                    .try_for_each(|done| sender.send(done))
                    .is_ok()
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop)
        };
        let collect = || {
            std::iter::repeat_n(sender, threads.min(jobs.len())).try_for_each(start)?;
            loop {
                let waiting = &mut results;
                let first = match py.detach(move || waiting.recv_timeout(BETWEEN_SIGNAL_CHECKS)) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    first => first.ok(),
                };
                py.check_signals()?;
                for (number, done) in first.into_iter().chain(results.try_iter()) {
                    py.check_signals()?;
                    converted.push((number, convert(done)?));
                }
            }
        };
        let collected: PyResult<()> = collect();
        control.stop();
        collected
    })?;
    converted.sort_unstable_by_key(|&(number, _)| number);
    Ok(converted.into_iter().map(|(_, value)| value).collect())
}

/// The same for one job.
pub(crate) fn run<Done: Send>(py: Python, work: impl Fn(&Control) -> Done + Sync) -> PyResult<Done> {
    Ok(map(py, &[()], 1, || |(): &(), control: &Control| work(control), Ok)?.swap_remove(0))
}
