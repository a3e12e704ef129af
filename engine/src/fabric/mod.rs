//! The FPGA's search unit in software: a model that matches it slot for slot, and the checks that
//! hold the hardware to that model.

mod context_table;
mod cycles;
mod datapath;
mod model;
mod scheduler;
mod split_point;
mod supervisor;
mod transposition;
pub mod unit_parameters;
mod vcf;

pub use cycles::CycleCount;
pub use model::{UnitModel, fabric_serves};
pub(crate) use supervisor::{Supervisor, self_check_time};
pub use vcf::{UnitVcf, VcfVerdict};
