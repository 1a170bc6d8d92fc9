//! Work on all cores, with results in the order of the jobs, in bounded memory.

use std::{
    ops::ControlFlow,
    panic,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use anyhow::{Context, Result};

use crate::search::Searcher;

/// How far the jobs may run ahead of the results that have been taken, for each thread.
const JOBS_PER_THREAD: usize = 16;

/// Hands a job in. It breaks once no more results are wanted.
pub(super) type Submit<'a, Job> = &'a mut dyn FnMut(Job) -> ControlFlow<()>;

/// Runs `produce` on this thread. Each other thread makes a worker for its jobs, and one more hands the results to `consume`.
pub(super) fn run<Job: Send, Done: Send, Worker: FnMut(Job) -> Done, T>(
    produce: impl FnOnce(Submit<Job>) -> Result<T>,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Done) -> Result<()> + Send,
) -> Result<T> {
    let threads = rayon::current_num_threads();
    let (job_sender, jobs) = mpsc::channel::<(Job, SyncSender<Done>)>();
    let (ticket_sender, tickets) = mpsc::sync_channel::<Receiver<Done>>(threads * JOBS_PER_THREAD);
    let jobs = Arc::new(Mutex::new(jobs));
    let new_worker = &new_worker;
    thread::scope(|scope| {
        let start = || thread::Builder::new().stack_size(Searcher::STACK_BYTES);
        for jobs in vec![jobs; threads] {
            let work = move || {
                let mut worker = new_worker();
                let next = || jobs.lock().ok()?.recv().ok();
                while next().is_some_and(|(job, ticket)| ticket.send(worker(job)).is_ok()) {}
            };
            start().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        let take = move || tickets.into_iter().map_while(|ticket| ticket.recv().ok()).try_for_each(&mut consume);
        let consumer = start().spawn_scoped(scope, take).context("cannot start a thread")?;
        let produced = produce(&mut |job| {
            let (sender, ticket) = mpsc::sync_channel(1);
            let is_wanted = ticket_sender.send(ticket).is_ok() && job_sender.send((job, sender)).is_ok();
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop((job_sender, ticket_sender));
        consumer.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        produced
    })
}
