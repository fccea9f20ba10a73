// The weight of an opaque pixel. Being large keeps faint sums, such as a small
// region under a wide blur, in the range where half floats are precise.

const float FULL_WEIGHT = 1024.0;
