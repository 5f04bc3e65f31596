// A small API in the style of Level Zero.
#pragma once
#include <stdint.h>

/// The size of a device's name, with its NUL.
#define DRV_MAX_NAME 32

/// How a call ended.
typedef enum _drv_result_t {
  DRV_RESULT_SUCCESS = 0,                      ///< It did its work.
  DRV_RESULT_ERROR_NO_SUCH_DEVICE = 0x70000001, ///< The index is past the last device.
  DRV_RESULT_FORCE_UINT32 = 0x7fffffff
} drv_result_t;

/// What a device is like.
typedef enum _drv_device_flag_t {
  DRV_DEVICE_FLAG_INTEGRATED = 1 << 0, ///< It shares the host's memory.
  DRV_DEVICE_FLAG_SUBDEVICE = 1 << 1,  ///< It is a part of another device.
  DRV_DEVICE_FLAG_ECC = 1 << 2,        ///< Its memory corrects errors.
  DRV_DEVICE_FLAG_FORCE_UINT32 = 0x7fffffff
} drv_device_flag_t;

typedef struct {
  uint32_t flags; ///< Any of `drv_device_flag_t`.
  char name[DRV_MAX_NAME];
} drv_device_properties_t;

drv_result_t drvDeviceGetProperties(uint32_t index, drv_device_properties_t *properties);
drv_result_t drvDeviceReset(uint32_t index);
