//! The FPGA's search unit in software: a model that matches it slot for slot, and the checks that
//! hold the hardware to that model.

mod context_table;
mod cycles;
mod datapath;
mod memories;
mod model;
mod scheduler;
mod split_point;
mod supervisor;
pub mod unit_parameters;

pub use cycles::CycleCount;
pub use model::{UnitModel, fabric_serves};
pub(crate) use supervisor::{Supervisor, self_check_time};
