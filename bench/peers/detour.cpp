// Reads polygons and queries from standard input. Prints the seconds that preparing took, the mesh's bytes, the seconds
// of the mean query, and then each path's length, or -1.
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iostream>
#include <map>
#include <vector>

constexpr int CORNERS = 6, MOST = 65535;
constexpr unsigned short NONE = 0xffff;

static double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

int main() {
    int count, asked;
    std::cin >> count >> asked;
    std::map<std::pair<int, int>, int> numbers;
    std::vector<unsigned short> vertices, polygons(count * 2 * CORNERS, NONE), flags(count, 1);
    std::map<std::pair<int, int>, std::pair<int, int>> edges;
    dtNavMeshCreateParams mesh = {};
    for (int polygon = 0, size; polygon < count && std::cin >> size; polygon++) {
        unsigned short *corners = &polygons[polygon * 2 * CORNERS];
        // Detour winds them the other way.
        for (int corner = size - 1, x, y; corner >= 0 && std::cin >> x >> y; corner--) {
            auto [found, is_new] = numbers.insert({{x, y}, int(numbers.size())});
            if (is_new) vertices.insert(vertices.end(), {(unsigned short)x, 0, (unsigned short)y});
            corners[corner] = found->second;
            mesh.bmax[0] = std::max<float>(mesh.bmax[0], x), mesh.bmax[2] = std::max<float>(mesh.bmax[2], y);
        }
        for (int corner = 0; corner < size; corner++) edges[{corners[corner], corners[(corner + 1) % size]}] = {polygon, corner};
    }
    if (count >= 0x8000 || numbers.size() >= NONE) return 0;
    for (auto [ends, owner] : edges) {
        auto twin = edges.find({ends.second, ends.first});
        if (twin != edges.end()) polygons[(owner.first * 2 + 1) * CORNERS + owner.second] = twin->second.first;
    }
    std::vector<std::array<float, 6>> queries(asked);
    for (auto &query : queries) std::cin >> query[0] >> query[2] >> query[3] >> query[5];

    double start = now();
    std::vector<unsigned char> areas(count);
    mesh.verts = vertices.data(), mesh.vertCount = numbers.size(), mesh.polys = polygons.data(), mesh.polyCount = count;
    mesh.polyFlags = flags.data(), mesh.polyAreas = areas.data(), mesh.nvp = CORNERS, mesh.buildBvTree = true;
    mesh.cs = mesh.ch = mesh.bmax[1] = mesh.walkableHeight = mesh.walkableClimb = 1;
    unsigned char *data;
    int bytes;
    dtNavMesh navigation;
    dtNavMeshQuery finder;
    if (!dtCreateNavMeshData(&mesh, &data, &bytes) || dtStatusFailed(navigation.init(data, bytes, DT_TILE_FREE_DATA))) return 0;
    // Each search clears its pool of nodes, so the pool is no larger than this map needs.
    finder.init(&navigation, std::min(count + 64, MOST));
    std::cout << now() - start << ' ' << bytes << ' ';

    const float reach[] = {0.01f, 1, 0.01f};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor(MOST);
    std::vector<float> points(3 * MOST), lengths(asked);
    double quickest = INFINITY;
    for (int run = 0; run < 5; run++) {
        start = now();
        for (int index = 0; index < asked; index++) {
            const float *from = &queries[index][0], *to = &queries[index][3];
            dtPolyRef first = 0, last = 0;
            int steps = 0, bends = 0;
            finder.findNearestPoly(from, reach, &filter, &first, nullptr);
            finder.findNearestPoly(to, reach, &filter, &last, nullptr);
            finder.findPath(first, last, from, to, &filter, corridor.data(), &steps, MOST);
            finder.findStraightPath(from, to, corridor.data(), steps, points.data(), nullptr, nullptr, &bends, MOST);
            lengths[index] = steps > 0 && corridor[steps - 1] == last ? 0 : -INFINITY;
            for (float *at = points.data(); at + 3 < &points[3 * bends]; at += 3) {
                lengths[index] += std::sqrt((at[3] - at[0]) * (at[3] - at[0]) + (at[5] - at[2]) * (at[5] - at[2]));
            }
        }
        quickest = std::min(quickest, now() - start);
    }
    std::cout << quickest / asked << '\n';
    for (float length : lengths) std::cout << std::max(length, -1.0f) << '\n';
}
