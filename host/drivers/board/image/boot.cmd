# U-Boot's script. It keeps to commands that the U-Boot 2013.01 of a stock card has too.

# The FPGA manager's status is MSEL times 8, plus a state below 8.
setenv msel other
if itest.l *0xff706000 -lt 0x08; then setenv msel 00000; fi
if itest.l *0xff706000 -ge 0x50 && itest.l *0xff706000 -lt 0x58; then setenv msel 01010; fi
if itest.l *0xff706000 -ge 0x90 && itest.l *0xff706000 -lt 0x98; then setenv msel factory; fi

setenv outcome switches
if test ${msel} = 00000 || test ${msel} = 01010; then
	setenv outcome missing
	if fatload mmc 0:1 0x4000000 gomoku-msel-${msel}.rbf; then
		setenv outcome refused
		if fpga load 0 0x4000000 ${filesize}; then
			setenv outcome loaded
		fi
	fi
fi
# With nothing behind it, an open bridge hangs whatever reads it.
if test ${outcome} = loaded; then
	if test -n "${bridge_enable_handoff}"; then run bridge_enable_handoff; else bridge enable 2; fi
fi

# Linux puts the outcome into words, on the serial port and in gomoku.log.
# No driver claims the bridge or the FPGA manager, so Linux must not stop the clocks that seem unused.
setenv bootargs console=ttyS0,115200 earlycon=uart8250,mmio32,0xffc02000 clk_ignore_unused panic=10 gomoku.fpga=${outcome} gomoku.msel=${msel}
if fatload mmc 0:1 0x1000000 system/zImage && fatload mmc 0:1 0x2200000 system/de1-soc.dtb && fatload mmc 0:1 0x2300000 system/root.img; then
	bootz 0x1000000 0x2300000 0x2200000
fi
echo "card: A file in the card's system folder is missing or damaged. Write the card again."
