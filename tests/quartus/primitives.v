// Port lists of the Cyclone V's hard primitives, as Platform Designer connects them. The lightweight
// bridge is complete; of the idle primitives only the ports that need a value are listed.

// The modules are empty and share a file.
// verilator lint_off UNDRIVEN
// verilator lint_off UNUSED
// verilator lint_off DECLFILENAME

module cyclonev_hps_interface_hps2fpga_light_weight (
    input wire clk,
    output wire [11:0] awid,
    output wire [20:0] awaddr,
    output wire [3:0] awlen,
    output wire [2:0] awsize,
    output wire [1:0] awburst,
    output wire [1:0] awlock,
    output wire [3:0] awcache,
    output wire [2:0] awprot,
    output wire awvalid,
    input wire awready,
    output wire [11:0] wid,
    output wire [31:0] wdata,
    output wire [3:0] wstrb,
    output wire wlast,
    output wire wvalid,
    input wire wready,
    input wire [11:0] bid,
    input wire [1:0] bresp,
    input wire bvalid,
    output wire bready,
    output wire [11:0] arid,
    output wire [20:0] araddr,
    output wire [3:0] arlen,
    output wire [2:0] arsize,
    output wire [1:0] arburst,
    output wire [1:0] arlock,
    output wire [3:0] arcache,
    output wire [2:0] arprot,
    output wire arvalid,
    input wire arready,
    input wire [11:0] rid,
    input wire [31:0] rdata,
    input wire [1:0] rresp,
    input wire rlast,
    input wire rvalid,
    output wire rready
);
endmodule

module cyclonev_hps_interface_mpu_general_purpose (
    input wire [31:0] gp_in,
    output wire [31:0] gp_out
);
endmodule

module cyclonev_hps_interface_clocks_resets (
    input wire f2h_cold_rst_req_n,
    input wire f2h_warm_rst_req_n,
    input wire f2h_dbg_rst_req_n,
    input wire f2h_pending_rst_ack,
    output wire h2f_rst_n
);
endmodule

module cyclonev_hps_interface_dbg_apb (
    input wire DBG_APB_DISABLE,
    input wire P_CLK_EN
);
endmodule

module cyclonev_hps_interface_tpiu_trace (
    input wire traceclk_ctl
);
endmodule

module cyclonev_hps_interface_boot_from_fpga (
    input wire boot_from_fpga_ready,
    input wire boot_from_fpga_on_failure,
    input wire bsel_en,
    input wire csel_en,
    input wire [1:0] csel,
    input wire [2:0] bsel
);
endmodule

module cyclonev_hps_interface_hps2fpga (
    input wire [1:0] port_size_config
);
endmodule

module cyclonev_hps_interface_fpga2hps (
    input wire [1:0] port_size_config
);
endmodule

module cyclonev_hps_interface_fpga2sdram (
    input wire [5:0] cfg_axi_mm_select,
    input wire [11:0] cfg_cport_type,
    input wire [11:0] cfg_port_width,
    input wire [15:0] cfg_rfifo_cport_map,
    input wire [15:0] cfg_wfifo_cport_map,
    input wire [17:0] cfg_cport_rfifo_map,
    input wire [17:0] cfg_cport_wfifo_map
);
endmodule

// Not a hard primitive of the HPS, but Quartus's own module for a PLL.
module altera_pll #(
    parameter reference_clock_frequency = "", operation_mode = "", number_of_clocks = 1,
    parameter output_clock_frequency0 = "", phase_shift0 = "", duty_cycle0 = 50,
    parameter fractional_vco_multiplier = "", pll_type = "", pll_subtype = ""
) (
    input wire refclk, rst, fbclk,
    output wire [number_of_clocks-1:0] outclk,
    output wire fboutclk, locked
);
endmodule

// Quartus's own module for a memory, with the ports and parameters that the design uses.
module altsyncram #(
    parameter lpm_type = "", intended_device_family = "", ram_block_type = "", operation_mode = "",
    parameter width_a = 1, widthad_a = 1, numwords_a = 1, width_b = 1, widthad_b = 1, numwords_b = 1,
    parameter address_reg_b = "", indata_reg_b = "", wrcontrol_wraddress_reg_b = "",
    parameter outdata_reg_a = "", outdata_reg_b = "", power_up_uninitialized = "",
    parameter clock_enable_input_a = "", clock_enable_input_b = "",
    parameter read_during_write_mode_mixed_ports = "",
    parameter read_during_write_mode_port_a = "", read_during_write_mode_port_b = ""
) (
    input wire clock0, wren_a, wren_b,
    input wire [widthad_a-1:0] address_a,
    input wire [widthad_b-1:0] address_b,
    input wire [width_a-1:0] data_a,
    input wire [width_b-1:0] data_b,
    output wire [width_a-1:0] q_a,
    output wire [width_b-1:0] q_b
);
endmodule
