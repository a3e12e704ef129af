# @TITLE@, for Platform Designer. Put this folder on its IP search path.

package require -exact qsys 16.1

set_module_property NAME @NAME@
set_module_property VERSION @VERSION@
set_module_property DISPLAY_NAME "@TITLE@"
set_module_property DESCRIPTION "@DESCRIPTION@"
set_module_property GROUP Gomoku
set_module_property INSTANTIATE_IN_SYSTEM_MODULE true
set_module_property EDITABLE false

add_fileset QUARTUS_SYNTH QUARTUS_SYNTH "" ""
set_fileset_property QUARTUS_SYNTH TOP_LEVEL @NAME@
add_fileset_file @NAME@.v VERILOG PATH @NAME@.v TOP_LEVEL_FILE

add_fileset SIM_VERILOG SIM_VERILOG "" ""
set_fileset_property SIM_VERILOG TOP_LEVEL @NAME@
add_fileset_file @NAME@.v VERILOG PATH @NAME@.v

add_interface clock clock end
add_interface_port clock clock clk Input 1

# The reset goes through logic, so both of its edges must keep to the clock.
add_interface reset reset end
set_interface_property reset associatedClock clock
set_interface_property reset synchronousEdges BOTH
add_interface_port reset reset reset Input 1

# The slave times each access itself, with waitrequest. It takes only whole words.
add_interface avs avalon end
set_interface_property avs associatedClock clock
set_interface_property avs associatedReset reset
set_interface_property avs addressUnits WORDS
set_interface_property avs readLatency 0
set_interface_property avs maximumPendingReadTransactions 0
add_interface_port avs avs_address address Input 15
add_interface_port avs avs_read read Input 1
add_interface_port avs avs_write write Input 1
add_interface_port avs avs_writedata writedata Input 32
add_interface_port avs avs_readdata readdata Output 32
add_interface_port avs avs_waitrequest waitrequest Output 1
