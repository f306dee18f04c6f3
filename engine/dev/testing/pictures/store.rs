//! Where a run of tests writes the pictures that it accepts, and those of its failures.

use crate::{
    Fault,
    graphics::write_png,
    packs::{Pack, Project, Role},
    runtime::DataFolder,
};
use image::RgbImage;
use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// What all the files of one run of tests share.
pub struct PictureStore {
    project: Project,
    failures: DataFolder,
    /// Whether a frame that differs from its picture replaces it.
    pub(super) accepts: bool,
    /// While accepting, a hash of the first frame that was held against each picture.
    claims: Mutex<BTreeMap<String, u64>>,
}

/// What one file of tests may do with pictures. By default it only compares them.
#[derive(Clone, Default)]
pub struct SuitePictures {
    pub store: Option<Arc<PictureStore>>,
    /// The folder of a file that is in no game or mod.
    pub loose_folder: Option<PathBuf>,
}

impl PictureStore {
    /// Returns a store that puts the pictures of failures into a data folder.
    pub fn new(project: &Project, failures: DataFolder, accepts: bool) -> Arc<Self> {
        Arc::new(Self {
            project: project.clone(),
            failures,
            accepts,
            claims: Mutex::default(),
        })
    }

    /// Returns whether no other frame has been held against the picture at a path in this run.
    pub(super) fn claim(&self, path: &str, frame: &RgbImage) -> bool {
        let hash = xxh3_64_with_seed(frame, frame.width().into());
        let mut claims = self.claims.lock().expect("nothing panics with this lock");
        *claims.entry(path.into()).or_insert(hash) == hash
    }

    /// Returns where a file of a game or mod is on disk, unless it is in a zip or in the binary.
    /// The project can add to the tests of any game.
    pub(super) fn locate(&self, pack: &Pack, file: &str) -> Option<PathBuf> {
        let mut roots = self.project.folders();
        if pack.role != Role::Mod {
            return Some(roots.next()?.join(pack.path(file)));
        }
        let folder = self.project.mod_folders().remove(&pack.name)?;
        let root = roots.find(|root| root.join(&folder).is_dir())?;
        Some(root.join(folder).join(file))
    }

    /// Writes a picture that shows why the one at a path has failed, and returns where.
    pub(super) fn keep_failure(
        &self,
        path: &str,
        ending: &str,
        picture: &RgbImage,
    ) -> Result<PathBuf, Fault> {
        let stem = path.trim_end_matches(".png").replace('/', "-");
        let file = self.failures.failure_file(&format!("{stem}.{ending}.png"));
        write_png(picture, &file)?;
        Ok(file)
    }
}
