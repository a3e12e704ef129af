// One Xbox pad in place of XInput's. It holds the buttons whose mask is in pad.txt, and adds each
// order for its motors to motors.txt.

#include <windows.h>

#include <stdio.h>
#include <xinput.h>

__declspec(dllexport) DWORD WINAPI XInputGetState(DWORD slot, XINPUT_STATE* state) {
    static XINPUT_STATE pad;
    FILE* file = slot == 0 ? fopen("pad.txt", "r") : NULL;
    if (!file) return ERROR_DEVICE_NOT_CONNECTED;
    if (fscanf(file, "%hx", &pad.Gamepad.wButtons) == 1) pad.dwPacketNumber++;
    fclose(file);
    *state = pad;
    return ERROR_SUCCESS;
}

__declspec(dllexport) DWORD WINAPI XInputSetState(DWORD slot, XINPUT_VIBRATION* motors) {
    FILE* file = fopen("motors.txt", "a");
    if (!file) return ERROR_DEVICE_NOT_CONNECTED;
    fprintf(file, "%lu %u %u\n", slot, motors->wLeftMotorSpeed, motors->wRightMotorSpeed);
    fclose(file);
    return ERROR_SUCCESS;
}

__declspec(dllexport) void WINAPI XInputEnable(BOOL enable) { (void)enable; }

__declspec(dllexport) DWORD WINAPI XInputGetCapabilities(DWORD slot, DWORD flags, XINPUT_CAPABILITIES* pad) {
    (void)flags;
    *pad = (XINPUT_CAPABILITIES){.Type = XINPUT_DEVTYPE_GAMEPAD, .SubType = XINPUT_DEVSUBTYPE_GAMEPAD};
    return slot == 0 ? ERROR_SUCCESS : ERROR_DEVICE_NOT_CONNECTED;
}
