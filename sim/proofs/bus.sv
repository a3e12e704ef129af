// The AXI slave answers every request in bounded time. Nothing is assumed of the master or of the
// pages, so this covers a page that is busy, broken or in reset.
//
// The slave never goes more than 65 cycles without offering a handshake. What it offers is always
// the next step of the open transaction, and with none open it offers to take a read and a write
// in turn. So a master that does its part ends a burst of n beats within 66 × (n + 1) cycles, after
// waiting for at most one other burst.
module bus (
    input clock, input reset,
    input [11:0] awid, input [20:0] awaddr, input [3:0] awlen, input [2:0] awsize, input [1:0] awburst,
    input [11:0] arid, input [20:0] araddr, input [3:0] arlen, input [2:0] arsize, input [1:0] arburst,
    input [31:0] wdata, input [3:0] wstrb, input wlast,
    input awvalid, input arvalid, input wvalid, input bready, input rready,
    input [31:0] page_data, input page_done
);
    wire awready, arready, wready, bvalid, rvalid, rlast;
    wire [11:0] bid, rid;

    gomoku_core_axi_slave slave (
        .clock(clock), .reset(reset),
        .axi_awid(awid), .axi_awaddr(awaddr), .axi_awlen(awlen), .axi_awsize(awsize),
        .axi_awburst(awburst), .axi_awvalid(awvalid), .axi_awready(awready),
        .axi_wdata(wdata), .axi_wstrb(wstrb), .axi_wlast(wlast), .axi_wvalid(wvalid), .axi_wready(wready),
        .axi_bid(bid), .axi_bvalid(bvalid), .axi_bready(bready),
        .axi_arid(arid), .axi_araddr(araddr), .axi_arlen(arlen), .axi_arsize(arsize),
        .axi_arburst(arburst), .axi_arvalid(arvalid), .axi_arready(arready),
        .axi_rid(rid), .axi_rlast(rlast), .axi_rvalid(rvalid), .axi_rready(rready),
        .bus_read_data(page_data), .bus_done(page_done)
    );

    // The open transaction, as the master sees it.
    reg reading = 0, writing = 0, data_sent = 0, writes_turn = 0;
    reg [3:0] beats_left = 0;
    reg [11:0] id = 0;
    reg [6:0] silent = 0;

    always @(posedge clock) begin
        silent <= (arready || awready || wready || rvalid || bvalid) ? 0 : silent + 1;
        if (arready) writes_turn <= 1;
        if (awready) writes_turn <= 0;
        if (arready && arvalid) {reading, id, beats_left} <= {1'b1, arid, arlen};
        if (rvalid && rready) {reading, beats_left} <= {beats_left != 0, beats_left - 4'd1};
        if (awready && awvalid) {writing, id, data_sent} <= {1'b1, awid, 1'b0};
        if (wready && wvalid) data_sent <= wlast;
        if (bvalid && bready) writing <= 0;
        if (reset) {reading, writing, writes_turn, silent} <= 0;
    end

    always @* begin
        assert (silent <= 65);
        if (arready) assert (!reading && !writing && !writes_turn);
        if (awready) assert (!reading && !writing && writes_turn);
        if (wready) assert (writing && !data_sent);
        if (bvalid) assert (writing && data_sent && bid == id);
        if (rvalid) assert (reading && rid == id && rlast == (beats_left == 0));
    end

`ifdef LEMMAS
    // What induction needs to know of the slave's own registers. These are proved too.
    // Yosys forgets the first value of a register that is reached in this way, so it is repeated.
    localparam WRITE_ADDR = 1, WRITE_DATA = 2, STROBE = 3, WAIT = 4, READ_DATA = 5, NEXT_BEAT = 6;
    (* hierconn, init = 0 *) wire [2:0] \slave.state ;
    (* hierconn, init = 0 *) wire [5:0] \slave.wait_cycles ;
    (* hierconn, init = 0 *) wire [3:0] \slave.beats_left ;
    (* hierconn, init = 0 *) wire \slave.writing , \slave.last_write ;
    wire [2:0] state = \slave.state ;

    always @* if (state > WRITE_ADDR) begin
        assert (rid == id && writing == \slave.writing && writes_turn == !writing);
        if (writing) begin
            assert (!reading && state != READ_DATA);
            if (state != WRITE_DATA) assert (data_sent == \slave.last_write );
        end else if (state == NEXT_BEAT) begin
            assert (reading == (\slave.beats_left != 0) && beats_left == \slave.beats_left - 4'd1);
        end else begin
            assert (reading && beats_left == \slave.beats_left );
        end
        if (state == STROBE) assert (silent <= !writing);
        if (state == WAIT) assert (\slave.wait_cycles <= 62 && silent <= \slave.wait_cycles + 1 + !writing);
        if (state == NEXT_BEAT) assert (silent <= (writing ? 64 : 0));
    end
`endif
endmodule
