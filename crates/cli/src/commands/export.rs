//! `export`.

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: puzzle_io::Kind, _: &Args) -> anyhow::Result<crate::exit::Status> {
    anyhow::bail!("`export` is not built yet")
}
