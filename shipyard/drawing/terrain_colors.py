"""This module holds the colours and icons of terrain and weather, for the plot and the map."""

from shipyard.travel.enums import Difficulty, Roughness

DIFFICULTY_COLORS = {
    Difficulty.EXTREMELY_EASY: "#3fa7d6",
    Difficulty.VERY_EASY: "#3dbfa5",
    Difficulty.EASY: "#6cc24a",
    Difficulty.MODERATE: "#dcc42f",
    Difficulty.DIFFICULT: "#f09436",
    Difficulty.VERY_DIFFICULT: "#e85d3f",
    Difficulty.EXTREMELY_DIFFICULT: "#d1346e",
    Difficulty.IMPOSSIBLE: "#8e44ad",
}
WEATHER_ICONS = {
    Roughness.LIGHT: "cloud",
    Roughness.HEAVY: "cloud-rain",
    Roughness.SEVERE: "cloud-lightning",
}
SEAS = {
    "calm_sea": "#8fc3dc",
    "light_chop": "#82b9d8",
    "moderate_chop": "#72abd0",
    "gale": "#6497bf",
    "tropical_storm": "#5b85ad",
    "hurricane": "#54749c",
    "severe_hurricane": "#4f668c",
    "shoals": "#a5dcd2",
    "worst_seas": "#4a587a",
    "shallows": "#bfe9e4",
    "reefs": "#e3b9ad",
    "pack_ice": "#e4f1f6",
}
GROUND_COLORS = {
    "road": "#cdc5b0",
    "plains": "#c3cc94",
    "bare_rock": "#b5a898",
    "forest": "#76a368",
    "sand": "#ecd193",
    "snow": "#eef2f5",
    "ice": "#cbe6ef",
    "mud": "#a08a68",
    "lava": "#c9603c",
    "hills": "#c2ae72",
    "mountains": "#9a8f8c",
    "jungle": "#3f9468",
    "swamp": "#7c9a86",
    "desert": "#e6b077",
    "river": "#6fb4e0",
    "open_water": "#6aa9d8",
    "island": "#cfcf8c",
    **SEAS,
}
SPACE_COLORS = {
    "nebula": "#f06bc8",
    "dust_cloud": "#c9a27a",
    "debris_field": "#9fb3c8",
}
