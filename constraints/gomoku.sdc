# The board's clock. In the full design it runs the HPS bridge too.
create_clock -name clock_50 -period 20.000 [get_ports CLOCK_50]
derive_clock_uncertainty

# The ADV7123 samples on the rise of VGA_CLK and needs 0.2 ns of set-up and 1.5 ns of hold. VGA_CLK
# is a register like the others, and rises a whole 20 ns cycle away from any change in them. So if
# every pin switches between 0 and 17 ns after clock_50, at least 3 ns are left on either side.
set vga [get_ports {VGA_CLK VGA_HS VGA_VS VGA_BLANK_N VGA_SYNC_N VGA_R[*] VGA_G[*] VGA_B[*]}]
set_output_delay -clock clock_50 -max 3.000 $vga
set_output_delay -clock clock_50 -min 0.000 $vga

# People are slow, and the design synchronises what comes in.
set_false_path -from [get_ports {KEY[*] SW[*]}]
set_false_path -to [get_ports {LEDR[*] HEX0[*] HEX1[*] HEX2[*] HEX3[*] HEX4[*] HEX5[*]}]
