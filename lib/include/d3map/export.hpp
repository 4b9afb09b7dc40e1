// D3MAP_API marks what the library promises to keep.
#pragma once

#if !defined(_WIN32)
#define D3MAP_API __attribute__((visibility("default")))
#elif defined(D3MAP_STATIC)
#define D3MAP_API
#elif defined(D3MAP_BUILDING_LIBRARY)
#define D3MAP_API __declspec(dllexport)
#else
#define D3MAP_API __declspec(dllimport)
#endif
