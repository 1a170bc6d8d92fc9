//! The local server of `touchmove app`: the files of `web/`, and a workspace behind a guard.

mod guard;
mod routes;

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
};

use guard::Keys;

use crate::{app::Workspace, search::Searcher};

/// 5254 is e2-e4. A browser keeps its preferences by port, so the same one is tried every time.
const USUAL_PORT: u16 = 5254;
/// For requests at once. More wait their turn.
const MAX_THREADS: usize = 16;

pub(crate) struct Server {
    listener: TcpListener,
    origin: String,
    keys: Arc<Keys>,
}

impl Server {
    /// Without a `port` it takes the usual one, or any that is free.
    pub(crate) fn bind(port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        Ok(Self { origin: format!("http://{}", listener.local_addr()?), listener, keys: Keys::new()?.into() })
    }

    pub(crate) fn address(&self) -> String {
        format!("{}{}", self.origin, self.keys.path_with_token())
    }

    /// One that works once, for a browser's command line, which the machine's other users can read.
    pub(crate) fn single_use_address(&self) -> String {
        format!("{}/open/{}", self.origin, self.keys.ticket)
    }

    pub(crate) fn run(self, workspace: Workspace) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(MAX_THREADS).thread_stack_size(Searcher::STACK_BYTES);
        runtime.build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(workspace, &self.keys)).await
        })
    }
}
