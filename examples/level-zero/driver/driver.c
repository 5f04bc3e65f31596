// A driver that is newer than its header: it has one more flag and one more result.
#include "driver.h"

enum { NEWER_FLAG = 1 << 8, NEWER_RESULT = 0x7800002a };

drv_result_t drvDeviceGetProperties(uint32_t index, drv_device_properties_t *properties) {
  if (index > 0)
    return DRV_RESULT_ERROR_NO_SUCH_DEVICE;
  *properties = (drv_device_properties_t){
      .flags = DRV_DEVICE_FLAG_INTEGRATED | DRV_DEVICE_FLAG_ECC | NEWER_FLAG,
      .name = "Example GPU",
  };
  return DRV_RESULT_SUCCESS;
}

drv_result_t drvDeviceReset(uint32_t index) {
  return index > 0 ? DRV_RESULT_ERROR_NO_SUCH_DEVICE : (drv_result_t)NEWER_RESULT;
}
