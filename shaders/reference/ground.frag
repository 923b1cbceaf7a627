// The ground's depth, for occlusion and to hide what is below it. finish.frag gives it its colour.

void main() {
}
