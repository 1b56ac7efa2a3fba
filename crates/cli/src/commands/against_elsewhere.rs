//! What stands in for `against.rs` on systems where gridfuzz cannot run other people's code.

use std::sync::Arc;

use anyhow::Result;

use gridfuzz_core::described::Description;
use gridfuzz_core::model::{Code, Signature, Spec};

#[derive(clap::Args)]
pub(super) struct Against {}

impl Against {
    pub fn refuse_for_built_in(&self) -> Result<()> {
        Ok(())
    }
}

pub(super) struct CodeSources;

impl CodeSources {
    pub fn find(_: &Against, _: &Description) -> Result<Self> {
        Ok(Self)
    }

    pub fn signature(&self, description: &Description) -> Result<Signature> {
        description.signature(None)
    }

    pub fn build(&self, _: &Arc<Spec>) -> Result<Code> {
        Ok(Code::default())
    }
}
