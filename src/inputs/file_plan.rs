//! How one file is to be scored, settled once from its first rows.

use anyhow::{Context, Result, bail};

use super::Detector;
use crate::formats::{
    Container, Document, Layout, Overrides, ReadRequest, Shard, Source, Structure, open_source,
};
use crate::scorer::{Scorer, Task};

/// What every line and column of a file is taken for, and the scorer that follows from it.
pub struct FilePlan {
    pub structure: Structure,
    pub scorer: Scorer,
    /// The bytes of input that make one unit of work.
    pub block_bytes: usize,
}

impl FilePlan {
    pub fn of(document: &Document, task: &Task, overrides: &Overrides) -> Result<Self> {
        let structure = Detector::new(document, overrides).detect(&*task.job)?;
        Self::new(document.name(), structure, task)
    }

    pub fn new(file: &str, mut structure: Structure, task: &Task) -> Result<Self> {
        if let Some(fault) = &structure.fault {
            bail!(fault.placed(file, 0));
        }
        if let Some(refusal) = &structure.refusal {
            if structure.container == Container::Text && structure.sample.rows.is_empty() {
                // The job can say better what it looked for.
                task.plan(&mut structure.sample.clone())
                    .context(file.to_owned())?;
            }
            bail!("{file}: {refusal}");
        }
        let scorer = task.plan(&mut structure.sample).context(file.to_owned())?;
        #[cfg(feature = "workbooks")]
        let scorer = super::sheets::with_guards(scorer, &structure);
        Ok(Self {
            block_bytes: scorer.plan.block_bytes(),
            structure,
            scorer,
        })
    }

    /// The blocks of the file or of its `shard`, for an output with this `layout`.
    pub fn source<'a>(
        &'a self,
        document: Document,
        shard: Option<Shard>,
        layout: &'a Layout,
    ) -> Result<Box<dyn Source + 'a>> {
        self.source_of(document, &self.structure, shard, layout)
    }

    /// Like `source`, for another file that this plan serves and that has its own `structure`.
    pub fn source_of<'a>(
        &self,
        document: Document,
        structure: &'a Structure,
        shard: Option<Shard>,
        layout: &'a Layout,
    ) -> Result<Box<dyn Source + 'a>> {
        let request = ReadRequest {
            group_column: self.scorer.plan.group_column(),
            block_bytes: self.block_bytes,
            shard,
            layout,
        };
        open_source(document, structure, request)
    }
}
