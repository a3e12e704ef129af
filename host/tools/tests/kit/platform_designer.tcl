# Stands in for Platform Designer: reads a _hw.tcl, and prints its top module and its ports. It knows
# only commands, properties and roles that published components use, and fails on any other.

package provide qsys 16.1

proc expect {what got wanted} {
    if {$got ni $wanted} { error "no such $what: $got" }
}

proc set_module_property {name value} {
    expect property $name {NAME VERSION DISPLAY_NAME DESCRIPTION GROUP INSTANTIATE_IN_SYSTEM_MODULE EDITABLE}
}

proc add_fileset {name kind callback display_name} {
    expect "file set" $kind {QUARTUS_SYNTH SIM_VERILOG}
    lappend ::filesets $name
}

proc set_fileset_property {fileset name value} {
    expect "file set" $fileset $::filesets
    expect property $name TOP_LEVEL
    puts "top $value"
}

proc add_fileset_file {name kind source path {attribute TOP_LEVEL_FILE}} {
    expect "kind of file" "$kind $source $attribute" {{VERILOG PATH TOP_LEVEL_FILE}}
    expect file $path [glob *.v]
}

array set roles {
    clock {{clk Input}}
    reset {{reset Input}}
    interrupt {{irq Output}}
    conduit any
    avalon {{address Input} {read Input} {write Input} {writedata Input} {readdata Output} {waitrequest Output}}
}
array set properties {
    reset {associatedClock synchronousEdges}
    interrupt {associatedAddressablePoint associatedClock associatedReset}
    avalon {associatedClock associatedReset addressUnits readLatency maximumPendingReadTransactions}
}

proc add_interface {name kind end} {
    expect "kind of interface" $kind [array names ::roles]
    expect end $end end
    set ::kinds($name) $kind
}

proc set_interface_property {interface name value} {
    expect property $name $::properties($::kinds($interface))
    if {[regexp {^associated(Clock|Reset)} $name - kind]} { expect $kind $::kinds($value) [string tolower $kind] }
}

proc add_interface_port {interface port role direction width} {
    # A conduit's roles are the component's own.
    if {$::kinds($interface) ne "conduit"} { expect role "$role $direction" $::roles($::kinds($interface)) }
    puts "$port $direction $width"
}

source [lindex $argv 0]
