// The top level on the DE1-SoC: gomoku_core between the board's pins and the hard processor system.
// It is written by hand, and holds no logic. The HPS's own pins and DDR3 are set
// up by the SD card's preloader, so they do not appear here.

module gomoku_de1_soc #(
    // The accelerator's clock: 70 or 60 from a PLL, or the board's own 50. build.tcl sets it.
    parameter ACCELERATOR_MHZ = 50
) (
    input  wire       CLOCK_50,

    output wire       VGA_CLK,
    output wire       VGA_HS,
    output wire       VGA_VS,
    output wire       VGA_BLANK_N,
    output wire       VGA_SYNC_N,
    output wire [7:0] VGA_R,
    output wire [7:0] VGA_G,
    output wire [7:0] VGA_B,

    input  wire [3:0] KEY,
    input  wire [9:0] SW,
    output wire [9:0] LEDR,
    output wire [6:0] HEX0,
    output wire [6:0] HEX1,
    output wire [6:0] HEX2,
    output wire [6:0] HEX3,
    output wire [6:0] HEX4,
    output wire [6:0] HEX5,

    output wire       AUD_XCK,
    output wire       AUD_BCLK,
    output wire       AUD_DACLRCK,
    output wire       AUD_DACDAT,
    output wire       FPGA_I2C_SCLK,
    inout  wire       FPGA_I2C_SDAT
);
    wire [11:0] awid, bid, arid, rid;
    wire [20:0] awaddr, araddr;
    wire [31:0] wdata, rdata;
    wire [3:0]  awlen, arlen, wstrb;
    wire [2:0]  awsize, arsize;
    wire [1:0]  awburst, arburst, bresp, rresp;
    wire        awvalid, awready, wlast, wvalid, wready, bvalid, bready;
    wire        arvalid, arready, rlast, rvalid, rready;
    wire [31:0] identity;
    wire        i2c_sda_low, h2f_rst_n;

    assign FPGA_I2C_SDAT = i2c_sda_low ? 1'b0 : 1'bz;

    // A branch for each rate, because the PLL takes its frequency as a string.
    wire pll_clock_0, pll_locked_0;
    // verilator lint_off PINCONNECTEMPTY
    generate if (ACCELERATOR_MHZ == 70) begin : at_70
        altera_pll #(
            .reference_clock_frequency("50.0 MHz"), .operation_mode("direct"), .number_of_clocks(1),
            .output_clock_frequency0("70.000000 MHz"), .phase_shift0("0 ps"), .duty_cycle0(50),
            .fractional_vco_multiplier("false"), .pll_type("General"), .pll_subtype("General")
        ) pll (
            .refclk(CLOCK_50), .rst(1'b0), .fbclk(1'b0), .fboutclk(),
            .outclk(pll_clock_0), .locked(pll_locked_0)
        );
    end else if (ACCELERATOR_MHZ == 60) begin : at_60
        altera_pll #(
            .reference_clock_frequency("50.0 MHz"), .operation_mode("direct"), .number_of_clocks(1),
            .output_clock_frequency0("60.000000 MHz"), .phase_shift0("0 ps"), .duty_cycle0(50),
            .fractional_vco_multiplier("false"), .pll_type("General"), .pll_subtype("General")
        ) pll (
            .refclk(CLOCK_50), .rst(1'b0), .fbclk(1'b0), .fboutclk(),
            .outclk(pll_clock_0), .locked(pll_locked_0)
        );
    end else begin : at_50
        assign pll_clock_0 = CLOCK_50;
        assign pll_locked_0 = 1'b1;
    end endgenerate
    // verilator lint_on PINCONNECTEMPTY

    // The spare page, at 0xFF260000 for the ARM. Define SPARE_PAGE as the name of your Avalon-MM slave.
    // verilator lint_off UNUSED
    wire [14:0] avs_address;
    wire [31:0] avs_writedata, avs_readdata;
    wire        avs_read, avs_write, avs_waitrequest;
    // verilator lint_on UNUSED
`ifdef SPARE_PAGE
    `SPARE_PAGE spare_page (
        .clock(CLOCK_50), .reset(!h2f_rst_n),
        .avs_address(avs_address), .avs_read(avs_read), .avs_write(avs_write),
        .avs_writedata(avs_writedata), .avs_readdata(avs_readdata), .avs_waitrequest(avs_waitrequest)
    );
`else
    assign {avs_readdata, avs_waitrequest} = 33'd0;
`endif

    // Configuration gives every register its first value, and U-Boot configures at each boot.
    // Only the bus slave follows the HPS's reset, so a board that fails to boot still has a picture.
    gomoku_core core (
        .clock(CLOCK_50), .reset(1'b0), .axi_reset(!h2f_rst_n), .identity(identity),
        .pll_clock_0(pll_clock_0), .pll_locked_0(pll_locked_0),

        .vga_clk(VGA_CLK), .vga_hs(VGA_HS), .vga_vs(VGA_VS),
        .vga_blank_n(VGA_BLANK_N), .vga_sync_n(VGA_SYNC_N),
        .vga_r(VGA_R), .vga_g(VGA_G), .vga_b(VGA_B),

        .key_n(KEY), .sw(SW), .ledr(LEDR),
        .hex0(HEX0), .hex1(HEX1), .hex2(HEX2), .hex3(HEX3), .hex4(HEX4), .hex5(HEX5),

        .aud_xck(AUD_XCK), .aud_bclk(AUD_BCLK), .aud_daclrck(AUD_DACLRCK), .aud_dacdat(AUD_DACDAT),
        .i2c_sclk(FPGA_I2C_SCLK), .i2c_sda(FPGA_I2C_SDAT), .i2c_sda_low(i2c_sda_low),

        .spare_address(avs_address), .spare_read(avs_read), .spare_write(avs_write),
        .spare_writedata(avs_writedata), .spare_readdata(avs_readdata), .spare_waitrequest(avs_waitrequest),

        .axi_awid(awid), .axi_awaddr(awaddr), .axi_awlen(awlen), .axi_awsize(awsize),
        .axi_awburst(awburst), .axi_awvalid(awvalid), .axi_awready(awready),
        .axi_wdata(wdata), .axi_wstrb(wstrb), .axi_wlast(wlast),
        .axi_wvalid(wvalid), .axi_wready(wready),
        .axi_bid(bid), .axi_bresp(bresp), .axi_bvalid(bvalid), .axi_bready(bready),
        .axi_arid(arid), .axi_araddr(araddr), .axi_arlen(arlen), .axi_arsize(arsize),
        .axi_arburst(arburst), .axi_arvalid(arvalid), .axi_arready(arready),
        .axi_rid(rid), .axi_rdata(rdata), .axi_rresp(rresp), .axi_rlast(rlast),
        .axi_rvalid(rvalid), .axi_rready(rready)
    );

    // Outputs that the design has no use for are left open on purpose.
    // verilator lint_off PINCONNECTEMPTY
    cyclonev_hps_interface_hps2fpga_light_weight bridge (
        .clk(CLOCK_50),
        .awid(awid), .awaddr(awaddr), .awlen(awlen), .awsize(awsize), .awburst(awburst),
        .awlock(), .awcache(), .awprot(), .awvalid(awvalid), .awready(awready),
        .wid(), .wdata(wdata), .wstrb(wstrb), .wlast(wlast), .wvalid(wvalid), .wready(wready),
        .bid(bid), .bresp(bresp), .bvalid(bvalid), .bready(bready),
        .arid(arid), .araddr(araddr), .arlen(arlen), .arsize(arsize), .arburst(arburst),
        .arlock(), .arcache(), .arprot(), .arvalid(arvalid), .arready(arready),
        .rid(rid), .rdata(rdata), .rresp(rresp), .rlast(rlast), .rvalid(rvalid), .rready(rready)
    );

    // The program reads this word before it dares to use the bridge.
    cyclonev_hps_interface_mpu_general_purpose general_purpose (.gp_in(identity), .gp_out());
    // verilator lint_on PINCONNECTEMPTY

    // The rest of the HPS's fabric interface, idle, with the values that Platform Designer gives it.
    cyclonev_hps_interface_clocks_resets clocks_resets (
        .f2h_cold_rst_req_n(1'b1), .f2h_warm_rst_req_n(1'b1), .f2h_dbg_rst_req_n(1'b1),
        .f2h_pending_rst_ack(1'b1), .h2f_rst_n(h2f_rst_n)
    );
    cyclonev_hps_interface_dbg_apb debug (.DBG_APB_DISABLE(1'b0), .P_CLK_EN(1'b0));
    cyclonev_hps_interface_tpiu_trace trace (.traceclk_ctl(1'b1));
    cyclonev_hps_interface_boot_from_fpga boot (
        .boot_from_fpga_ready(1'b0), .boot_from_fpga_on_failure(1'b0),
        .bsel_en(1'b0), .bsel(3'b001), .csel_en(1'b0), .csel(2'b01)
    );
    cyclonev_hps_interface_hps2fpga full_bridge (.port_size_config(2'b11));
    cyclonev_hps_interface_fpga2hps reverse_bridge (.port_size_config(2'b11));
    cyclonev_hps_interface_fpga2sdram sdram (
        .cfg_axi_mm_select(6'd0), .cfg_cport_type(12'd0), .cfg_port_width(12'd0),
        .cfg_rfifo_cport_map(16'd0), .cfg_wfifo_cport_map(16'd0),
        .cfg_cport_rfifo_map(18'd0), .cfg_cport_wfifo_map(18'd0)
    );
endmodule
