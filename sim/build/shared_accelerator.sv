
// Has the accelerator's ports, and clocks a separately compiled model of it through DPI: see
// sim/src/shared_accelerator.rs. That is exact, as `bus_done` is a register and `bus_read_data`
// counts only while `bus_done` is high.
module shared_accelerator(
    input  wire clock,
    input  wire reset,
    input  wire [14:0] bus_address,
    input  wire [31:0] bus_write_data,
    input  wire bus_read,
    input  wire bus_write,
    output wire [31:0] bus_read_data,
    output wire bus_done
);
    import "DPI-C" function longint dpi_accelerator_tick(
        inout chandle model, input bit reset, int address, int write_data, bit read, bit write
    );
    import "DPI-C" function void dpi_accelerator_free(chandle model);

    chandle model = null;
    longint outputs = 0;

    assign {bus_done, bus_read_data} = outputs[32:0];

    always @(posedge clock)
        outputs <= dpi_accelerator_tick(
            model, reset, 32'(bus_address), bus_write_data, bus_read, bus_write
        );

    final dpi_accelerator_free(model);
endmodule
