//! The `touchmove` program.

/// Training frees and allocates large buffers all the time, which glibc answers with system calls.
#[cfg(feature = "train")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    touchmove::main()
}
