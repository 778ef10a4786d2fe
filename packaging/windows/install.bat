@echo off
rem Opens Shipyard's files with this folder's Shipyard, for the current user.
rem The folder's name may hold & or ^, so it is filled in only after each line has been parsed.
set "program=%~dp0shipyard.exe"
setlocal EnableDelayedExpansion
set classes=HKCU\Software\Classes
reg add "%classes%\Shipyard.Document\DefaultIcon" /ve /d "!program!,0" /f
reg add "%classes%\Shipyard.Document\shell\open\command" /ve /d "\"!program!\" \"%%1\"" /f
for %%k in (ship voyage campaign fight) do reg add "%classes%\.%%k" /ve /d Shipyard.Document /f
for %%k in (map setting) do reg add "%classes%\.%%k\OpenWithProgids" /v Shipyard.Document /t REG_NONE /f
