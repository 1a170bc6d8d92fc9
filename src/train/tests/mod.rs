mod devices;
mod runs;
