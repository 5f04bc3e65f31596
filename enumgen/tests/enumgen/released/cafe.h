namespace cafe {
enum class Queue : signed char { Closed = -1, Open };
/// The name over the door.
constexpr char Sign[] = "Cafe";
constexpr unsigned long long Beans = 18446744073709551615ull;
constexpr bool HasWifi = true;
}
