@echo off
rem Opens Shipyard's files with this folder's Shipyard, for the current user. Untested.
set classes=HKCU\Software\Classes
reg add "%classes%\Shipyard.Document\DefaultIcon" /ve /d "%~dp0shipyard.exe,0" /f
reg add "%classes%\Shipyard.Document\shell\open\command" /ve /d "\"%~dp0shipyard.exe\" \"%%1\"" /f
for %%k in (ship voyage campaign) do reg add "%classes%\.%%k" /ve /d Shipyard.Document /f
for %%k in (map setting) do reg add "%classes%\.%%k\OpenWithProgids" /v Shipyard.Document /t REG_NONE /f
